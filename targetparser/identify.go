package targetparser

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Identity is a processor that may or may not be in the table.
type Identity struct {
	Name string   // canonical
	ISA  ISA      // zero for R600
	ID   TargetID // zero unless Known
	// Known says whether the processor is in the table. If not, its Name and ISA
	// follow from the spelling alone.
	Known bool
	// Product is the one that the spelling named, if it named one.
	Product Product
	// Ambiguous says that the spelling names products with different GPUs, and
	// that this is only the first. IdentifyAll gives each.
	Ambiguous bool
}

// Identify reads any spelling of a processor:
//
//	gfx90a, tahiti, cayman             a name or alias
//	gfx90a:xnack+                      a target ID
//	amdgcn-amd-amdhsa--gfx90a          the same with its triple
//	amdgpu9.0a                         a subarch
//	9.0.10                             an ISA version
//	HSA_OVERRIDE_GFX_VERSION=9.0.10    the same
//	90010                              the KFD's version
//	0x53f                              ELF flags
//	MI300X, rx 7900 xtx, Navi 31       a product, as FindProducts takes it
//	1002:74a1                          a PCI ID
//
// A version that is not in the table gives an Identity that is not Known, and so
// does a name such as gfx1400 that is newer than all in the table. Any other
// name is more likely a slip, and gives an [*UnknownProcessorError].
func Identify(s string) (Identity, error) {
	all, err := IdentifyAll(s)
	if err != nil {
		return Identity{}, err
	}
	return all[0], nil
}

// IdentifyAll is Identify with an Identity for each GPU that a spelling can mean. "Radeon 840M" has two.
func IdentifyAll(s string) (all []Identity, _ error) {
	identity, notProcessor := identifyProcessor(s)
	if notProcessor == nil {
		return []Identity{identity}, nil
	}
	products, err := identifyProducts(s)
	if products == nil {
		return nil, cmp.Or(err, notProcessor)
	}
	for _, p := range products {
		if !slices.ContainsFunc(all, func(other Identity) bool { return other.ID.Kind == p.GPU() }) {
			identity := p.GPU().TargetID().Identity()
			identity.Product, identity.Ambiguous = p, !haveOneGPU(products)
			all = append(all, identity)
		}
	}
	return all, nil
}

func identifyProcessor(s string) (Identity, error) {
	if k, ok := Parse(s); ok {
		return k.TargetID().Identity(), nil
	}
	if sub, _ := ParseSubArch(s); !sub.IsZero() {
		return sub.DefaultKind().TargetID().Identity(), nil
	}
	if v, ok := ISAFromName(s); ok && v.isNewest() {
		return v.Identity(), nil
	}
	if flags, err := strconv.ParseUint(s, 0, 32); err == nil && strings.HasPrefix(strings.ToLower(s), "0x") {
		if flags&elfUnusedBits != 0 {
			return Identity{}, fmt.Errorf("%s is neither ELF flags nor a known PCI ID", s)
		}
		id, ok := ELFFlags(flags).TargetID()
		if !ok {
			return Identity{}, fmt.Errorf("ELF flags %s: unknown processor number %#x", s, ELFFlags(flags).Mach())
		}
		return id.Identity(), nil
	}
	if n, err := strconv.Atoi(s); err == nil {
		v, ok := ISAFromKFD(n)
		if !ok {
			return Identity{}, fmt.Errorf("%s is not the KFD version of a GPU, as 90010 is of gfx90a", s)
		}
		return v.Identity(), nil
	}
	if version, isOverride := strings.CutPrefix(s, OverrideVariable+"="); isOverride || s != "" && '0' <= s[0] && s[0] <= '9' && strings.Contains(s, ".") {
		v, err := ParseISA(version)
		return v.Identity(), err
	}
	if strings.HasPrefix(s, "amdg") && !strings.Contains(s, "-") {
		return Identity{}, &UnknownProcessorError{s}
	}
	id, err := ParseTargetID(s)
	if err == nil && id.Kind == None {
		err = fmt.Errorf("%q names no processor", s)
	}
	return id.Identity(), err
}

// Identity returns the processor of id.
func (id TargetID) Identity() Identity {
	return Identity{Name: id.Kind.String(), ISA: id.Kind.ISA(), ID: id, Known: id.Kind != None}
}

// Identity returns the GPU with this version, whether or not it is in the table.
func (v ISA) Identity() Identity {
	k, known := v.Kind()
	return Identity{Name: v.Name(), ISA: v, ID: k.TargetID(), Known: known}
}

// isNewest reports whether v is newer than every processor in the table.
func (v ISA) isNewest() bool {
	for k := range Kinds() {
		if v.Compare(k.ISA()) <= 0 {
			return false
		}
	}
	return true
}
