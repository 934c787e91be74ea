package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser"
)

type showCommand struct {
	Name []string
}

func (c *showCommand) Declare() *urfave.Command {
	return &urfave.Command{
		Name:  "show",
		Usage: "Show all that is known of one processor.",
		Description: "NAME is a name or alias, target ID, subarch, ISA version (9.0.10), KFD version (90010),\n" +
			"ELF flags (0x53f), product (MI300X) or PCI ID (1002:74a1).",
		Arguments: []urfave.Argument{cli.Arguments(&c.Name, "NAME")},
	}
}

// A processor is every spelling of a GPU, followed by its row of the table if it has one.
type processor struct {
	Name         string
	Known        bool
	Target       *targetparser.TargetID
	ISA          *targetparser.ISA // also the value for HSA_OVERRIDE_GFX_VERSION
	KFDVersion   *int
	ELFFlags     *targetparser.ELFFlags
	Family       *string
	MajorSubArch *targetparser.SubArch
	Generic      *targetparser.Kind
	WaveSizes    []targetparser.WaveSize
	Product      *targetparser.ProductInfo // that was asked for
	OtherGPUs    []targetparser.Kind       // that are sold under the name that was asked for
	Products     []targetparser.Product
	*targetparser.GPUInfo
}

func describe(identity targetparser.Identity) processor {
	k, hasISA := identity.ID.Kind, identity.ISA != targetparser.ISA{}
	p := processor{
		Name:      identity.Name,
		Known:     identity.Known,
		OtherGPUs: []targetparser.Kind{},
		ISA:       optional(identity.ISA, hasISA),
		// The driver reports real GPUs only.
		KFDVersion: optional(identity.ISA.KFDVersion(), hasISA && !k.IsGeneric() && !k.IsPseudoTarget()),
	}
	if !p.Known {
		return p
	}
	p.Target, p.GPUInfo = &identity.ID, new(k.Info())
	p.ELFFlags = optional(identity.ID.ELFFlags(), !k.IsPseudoTarget())
	p.Family = nonZero(k.Family())
	p.MajorSubArch = optional(k.SubArch().Major(), !k.SubArch().IsZero())
	p.Generic = optional(k.Generic())
	p.Product = optional(identity.Product.Info(), identity.Product != targetparser.ProductNone)
	p.Products = append([]targetparser.Product{}, k.Products()...)
	p.WaveSizes = []targetparser.WaveSize{targetparser.WaveSize(k.DefaultWaveSize())}
	if p.WaveSizes[0] != targetparser.Wave64 && k.SupportsWaveSize(targetparser.Wave64) {
		p.WaveSizes = append(p.WaveSizes, targetparser.Wave64)
	}
	return p
}

func (c showCommand) Run(out *output) error {
	identities, err := targetparser.IdentifyAll(strings.Join(c.Name, " "))
	if err != nil {
		return err
	}
	p := describe(identities[0])
	for _, other := range identities[1:] {
		p.OtherGPUs = append(p.OtherGPUs, other.ID.Kind)
	}
	return emit(out, p, func() {
		if !p.Known {
			fmt.Fprintf(out, "%s (unknown: it is not in the table%s)\n", p.Name, didYouMean(nearestProcessor(p.Name)))
			out.block("Spellings", p.spellings())
			return
		}
		k := p.Target.Kind
		if successor, retired := k.Successor(); retired {
			fmt.Fprintf(out, "%s (retired, followed by %s)\n", p.Name, successor)
		} else {
			fmt.Fprintf(out, "%s (%s)\n", p.Name, typeOf(k))
		}
		if len(p.OtherGPUs) > 0 {
			fmt.Fprintf(out, "That name also stands for %s, so code for it must run on each.\n", join(p.OtherGPUs))
		}
		if p.Product != nil {
			out.block("Product", [][]string{
				{"Name", join(append([]string{p.Product.Name}, p.Product.Aliases...))},
				{"PCI IDs", pciIDs(p.Product.PCIIDs)},
				{"Name and IDs from", join(p.Product.Sources)},
				{"GPU from", p.Product.GPUSource.String()},
			})
		}
		out.block("Spellings", p.spellings())
		if k.IsAMDGCN() {
			rows := [][]string{{"WAVE SIZE", "TOTAL", "ADDRESSABLE", "GRANULE"}}
			for _, w := range p.WaveSizes {
				rows = append(rows, []string{itoa(int(w)), itoa(k.TotalVGPRs(w)), itoa(k.AddressableVGPRs(w)), itoa(k.VGPRGranule(w))})
			}
			out.block("VGPRs", rows)
		}
		if len(p.Products) > 0 {
			out.block("Products", inRows(p.Products))
		}
		out.block("Table", columns(p.GPUInfo))
		if len(p.Features) > 0 {
			var rows [][]string
			for _, f := range p.Features {
				rows = append(rows, []string{f.String(), f.Description()})
			}
			out.block("Features", rows)
		}
	})
}

// inRows lays names out three to a row.
func inRows(products []targetparser.Product) (rows [][]string) {
	for three := range slices.Chunk(products, 3) {
		var row []string
		for _, p := range three {
			row = append(row, p.String())
		}
		rows = append(rows, row)
	}
	return rows
}

func pciIDs(ids []targetparser.PCIID) string {
	var spelled []string
	for _, id := range ids {
		spelled = append(spelled, pciID(targetparser.PCIVendor, int(id.Device)))
	}
	return join(spelled)
}

func pciID(vendor, device int) string { return fmt.Sprintf("%04x:%04x", vendor, device) }

func (p processor) spellings() [][]string {
	var rows [][]string
	add := func(label, value string) { rows = append(rows, []string{label, value}) }
	if p.Known && p.Target.Kind.IsAMDGCN() {
		add("Target ID", p.Target.String())
		add("sramecc", p.Target.SRAMECC.String())
		add("xnack", p.Target.XNACK.String())
	}
	if p.ISA != nil {
		add("ISA version", p.ISA.String())
	}
	if p.KFDVersion != nil {
		add("KFD version", itoa(*p.KFDVersion))
		add("Override", targetparser.OverrideVariable+"="+p.ISA.String())
	}
	if p.ELFFlags != nil {
		add("ELF flags", fmt.Sprintf("%#x", uint32(*p.ELFFlags)))
	}
	if p.Family != nil {
		add("Family", *p.Family)
	}
	if p.MajorSubArch != nil {
		add("Major subarch", p.MajorSubArch.String())
	}
	if p.Generic != nil {
		add("Generic", p.Generic.String())
	}
	return rows
}

// columns goes by reflection, so that a column added to the table shows with no edit here.
func columns(info *targetparser.GPUInfo) [][]string {
	var rows [][]string
	for field, value := range reflect.ValueOf(*info).Fields() {
		if field.Name == "Name" || field.Name == "Features" {
			continue
		}
		var text string
		switch value = reflect.Indirect(value); {
		case value.Kind() == reflect.Slice:
			var items []reflect.Value
			for _, item := range value.Seq2() {
				items = append(items, item)
			}
			text = join(items)
		case value.IsValid():
			text = fmt.Sprint(value)
		}
		rows = append(rows, []string{field.Name, text})
	}
	return rows
}
