package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/kfd"
)

type detectCommand struct {
	Topology string `placeholder:"DIR" help:"Read a copy of the driver's topology directory."`
}

type detected struct {
	kfd.GPU
	Override *string // the GPU that HSA_OVERRIDE_GFX_VERSION makes of it
}

func (c detectCommand) Run(out *output) error {
	override, overridden, err := targetparser.ParseOverride(os.Getenv(targetparser.OverrideVariable))
	if err != nil {
		return err
	}
	dir := cmp.Or(c.Topology, kfd.TopologyDir)
	topology, err := kfd.Read(os.DirFS(dir))
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	if len(topology.Denied) > 0 {
		out.note("no permission to read these nodes: " + join(topology.Denied))
	}
	gpus := []detected{}
	for _, gpu := range topology.GPUs {
		gpus = append(gpus, detected{gpu, optional(override.Name(), overridden)})
	}
	return emit(out, gpus, func() {
		if len(gpus) == 0 {
			fmt.Fprintf(out, "no AMD GPUs found in %s\n", dir)
			return
		}
		rows := [][]string{{"NODE", "GPU", "ISA", "CUS", "WAVE", "LDS", "PCI ID", "RENDER NODE"}}
		for _, g := range gpus {
			name := strings.TrimSpace(g.Name + " (unknown)")
			if g.Known {
				name = g.Target.String()
			}
			rows = append(rows, []string{
				itoa(g.Node), name, g.ISA.String(), itoa(g.ComputeUnits), itoa(g.WaveSize), itoa(g.LDS),
				fmt.Sprintf("%04x:%04x", g.VendorID, g.DeviceID), fmt.Sprintf("renderD%d", g.RenderMinor),
			})
		}
		out.table("", rows)
		if overridden {
			fmt.Fprintf(out, "\n%s=%s makes ROCm treat these as %s\n", targetparser.OverrideVariable, override, override.Name())
		}
	})
}
