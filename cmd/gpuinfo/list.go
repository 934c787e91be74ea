package main

import (
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser"
)

type listCommand struct {
	Products bool
}

func (c *listCommand) Declare() *urfave.Command {
	return &urfave.Command{
		Name:  "list",
		Usage: "List the known processors.",
		Flags: []urfave.Flag{cli.Switch(&c.Products, "products", "List the chips and boards in their place.")},
	}
}

func (c listCommand) Run(out *output) error {
	if c.Products {
		return listProducts(out)
	}
	var all []processor
	for k := range targetparser.Kinds() {
		all = append(all, describe(k.TargetID().Identity()))
	}
	return emit(out, all, func() {
		rows := [][]string{{"NAME", "TYPE", "ISA", "WAVE", "WAVES/EU", "VGPRS", "LDS", "MODES", "GENERIC", "ALIASES"}}
		for _, p := range all {
			k := p.Target.Kind
			row := []string{p.Name, typeOf(k), "", join(p.WaveSizes), "", "", "", modes(*p.Target), "", join(k.Aliases())}
			if k.IsAMDGCN() {
				row[2], row[4] = p.ISA.String(), itoa(k.MaxWavesPerEU())
				row[5], row[6] = itoa(k.TotalVGPRs(0)), itoa(k.AddressableLocalMemorySize())
			}
			if p.Generic != nil {
				row[8] = p.Generic.String()
			}
			rows = append(rows, row)
		}
		out.table("", rows)
	})
}

func listProducts(out *output) error {
	var all []targetparser.ProductInfo
	for p := range targetparser.Products() {
		all = append(all, p.Info())
	}
	return emit(out, all, func() {
		rows := [][]string{{"NAME", "GPU", "PCI IDS"}}
		for _, p := range all {
			rows = append(rows, []string{p.Name, p.GPU.String(), pciIDs(p.PCIIDs)})
		}
		out.table("", rows)
	})
}

func typeOf(k targetparser.Kind) string {
	switch {
	case k.IsR600():
		return "r600"
	case k.IsPseudoTarget():
		return "pseudo"
	case k.IsGeneric():
		return "generic"
	case k.IsRetired():
		return "retired"
	}
	return "gpu"
}

// modes lists the features that a target ID can switch.
func modes(id targetparser.TargetID) string {
	var names []string
	if id.SRAMECC != targetparser.Unsupported {
		names = append(names, "sramecc")
	}
	if id.XNACK != targetparser.Unsupported {
		names = append(names, "xnack")
	}
	return strings.Join(names, ", ")
}
