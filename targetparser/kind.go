package targetparser

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
)

// derived holds what a row's list columns say, in a form that costs no copy.
type derived struct {
	isa     ISA
	generic Kind // the generic processor that covers this one
}

// derivedRows is indexed by Kind.
var derivedRows = sync.OnceValue(func() []derived {
	rows := make([]derived, slices.Max(slices.Collect(Kinds()))+1)
	for k := range Kinds() {
		if v := k.IsaVersion(); len(v) == 3 {
			rows[k].isa = ISA{uint8(v[0]), uint8(v[1]), uint8(v[2])}
		}
		for _, gpu := range k.CoveredGPUs() {
			rows[gpu].generic = k
		}
	}
	return rows
})

func (k Kind) derived() derived {
	if rows := derivedRows(); int(k) < len(rows) {
		return rows[k]
	}
	return derived{}
}

// IsAMDGCN reports whether k is gfx6 or later, a generic or a pseudo target.
func (k Kind) IsAMDGCN() bool { return k.Arch() == "amdgcn" }

// IsR600 reports whether k is one of the GPUs before GCN.
func (k Kind) IsR600() bool { return k.Arch() == "r600" }

// IsGeneric reports whether k stands for several GPUs, as gfx11-generic does.
// The pseudo target named "generic" does not.
func (k Kind) IsGeneric() bool { return k.GenericVersion() > 0 }

// IsRetired reports whether compilers have dropped k, which then has a Successor.
// Its code objects are still about.
func (k Kind) IsRetired() bool {
	_, retired := k.Successor()
	return retired
}

// Generic returns the generic processor whose code runs on the GPU k, if there is one.
func (k Kind) Generic() (Kind, bool) {
	g := k.derived().generic
	return g, g != None
}

// Covers reports whether k is the generic processor of gpu.
func (k Kind) Covers(gpu Kind) bool { return k != None && gpu.derived().generic == k }

// ISA returns the version of the instruction set. It is zero for None and R600.
func (k Kind) ISA() ISA { return k.derived().isa }

// Generation returns the major ISA version: 9 for both gfx90a and gfx9-4-generic.
// It is 0 for None, R600 and the pseudo targets.
func (k Kind) Generation() int {
	if k.IsPseudoTarget() {
		return 0
	}
	return int(k.ISA().Major)
}

// Family returns the name of the generation, such as "gfx9", or "" if k has none.
func (k Kind) Family() string {
	if k.Generation() == 0 {
		return ""
	}
	return "gfx" + strconv.Itoa(k.Generation())
}

// An UnknownProcessorError reports a name that is not in the table.
type UnknownProcessorError struct {
	Name string
}

func (e *UnknownProcessorError) Error() string {
	return fmt.Sprintf("unknown processor %q", e.Name)
}
