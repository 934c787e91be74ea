package main

import (
	"fmt"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/kfd"
	"github.com/tblgo/tblgo/targetparser/survey"
)

type detectCommand struct {
	machine
	Devices bool
}

func (c *detectCommand) Declare() *urfave.Command {
	return &urfave.Command{
		Name:  "detect",
		Usage: "List the GPUs of this machine.",
		Flags: []urfave.Flag{
			c.topologyFlag(),
			cli.Switch(&c.Devices, "devices", "Also list each device: a whole card, or a partition of one."),
		},
	}
}

type deviceReport struct {
	kfd.Device
	Override     *string // the GPU that ROCm takes it for
	OverriddenBy *string
	Product      *targetparser.Product
	UUID         *string
	PCIAddress   *kfd.PCIAddress

	GPUID                              *uint32
	BoardName                          *string
	ComputePartition, MemoryPartition  *string
	GTT                                *uint64
	DriverVersion, DriverSourceVersion *string
}

func reportDevice(d kfd.Device, driver kfd.Driver) deviceReport {
	return deviceReport{
		Device: d, Override: nonZero(d.Override.Name()), OverriddenBy: nonZero(d.OverriddenBy),
		Product: nonZero(d.Product), UUID: nonZero(d.UUID), PCIAddress: nonZero(d.PCIAddress),
		GPUID: nonZero(d.GPUID), BoardName: nonZero(d.BoardName), GTT: nonZero(d.GTT),
		ComputePartition: nonZero(d.ComputePartition), MemoryPartition: nonZero(d.MemoryPartition),
		DriverVersion: nonZero(driver.Version), DriverSourceVersion: nonZero(driver.SourceVersion),
	}
}

func (c detectCommand) Run(out *output) error {
	topology, view, err := c.read(out)
	if err != nil {
		return err
	}
	reports := []deviceReport{}
	for _, d := range view.Devices {
		reports = append(reports, reportDevice(d, topology.Driver))
	}
	return emit(out, reports, func() {
		if len(reports) == 0 {
			fmt.Fprintf(out, "no AMD GPUs found in %s\n", c.dir())
			return
		}
		cards := view.Cards()
		printCards(out, cards)
		printDriver(out, topology.Driver, cards)
		printLinks(out, cards)
		if c.Devices {
			printDevices(out, view.Devices)
		}
		printOverrides(out, view.Devices)
	})
}

func printCards(out *output, cards []kfd.Card) {
	rows := [][]string{{"CARD", "PRODUCT", "GPU", "CUS", "MEMORY", "PCI ADDRESS", "PCI ID", "NUMA", "DEVICES", "NODES", "RENDER NODE", "ID"}}
	devices := 0
	for _, c := range cards {
		var indexes, nodes, minors []int
		var ids []string
		for _, d := range c.Partitions {
			nodes, ids = append(nodes, d.Node), append(ids, d.UUID)
			if d.Index >= 0 {
				indexes = append(indexes, d.Index)
			}
			if d.RenderMinor != 0 {
				minors = append(minors, d.RenderMinor)
			}
		}
		g, numa, render := c.Partitions[0].GPU, "", ""
		if g.NUMANode != nil {
			numa = itoa(*g.NUMANode)
		}
		if minors != nil {
			render = "renderD" + runs(minors)
		}
		ids = slices.Compact(ids)
		if len(ids) > 1 {
			ids[0] = "(one for each device)"
		}
		rows = append(rows, []string{
			itoa(g.Card), productName(g), gpuName(g), itoa(c.ComputeUnits), gibibytes(c.Memory), g.PCIAddress.String(),
			pciID(g.VendorID, g.DeviceID), numa, runs(indexes), runs(nodes), render, ids[0],
		})
		devices += len(nodes)
	}
	out.table("", rows)
	if devices > len(cards) {
		fmt.Fprintf(out, "\n%s in %d partitions, each a device to ROCm\n", survey.Count(len(cards), "card"), devices)
	}
}

// printDriver prints what a device plugin needs beside the topology.
func printDriver(out *output, driver kfd.Driver, cards []kfd.Card) {
	rows := [][]string{{"CARD", "TYPE", "DRM CARD", "PARTITIONS", "GTT", "GPU IDS", "BOARD"}}
	for _, c := range cards {
		var drmCards, ids []int
		for _, d := range c.Partitions {
			if d.DRMCard != nil {
				drmCards = append(drmCards, *d.DRMCard)
			}
			if d.GPUID != 0 {
				ids = append(ids, int(d.GPUID))
			}
		}
		g, drm := c.Partitions[0].GPU, ""
		if drmCards != nil {
			drm = "card" + runs(drmCards)
		}
		modes := survey.Printable(strings.TrimSpace(g.ComputePartition + " " + g.MemoryPartition))
		rows = append(rows, []string{
			itoa(g.Card), cardType(g), drm, modes, gibibytes(g.GTT), runs(ids), survey.Printable(g.BoardName),
		})
	}
	title := "Driver"
	if driver.Version != "" {
		title += " " + survey.Printable(driver.Version)
	}
	if driver.SourceVersion != "" {
		title += " (source " + survey.Printable(driver.SourceVersion) + ")"
	}
	out.block(title, rows)
}

func cardType(g kfd.GPU) string {
	switch {
	case g.Integrated == nil:
		return ""
	case *g.Integrated:
		return "integrated"
	}
	return "discrete"
}

func printLinks(out *output, cards []kfd.Card) {
	rows, linked := [][]string{{"CARD"}}, false
	for _, from := range cards {
		number := itoa(from.Partitions[0].Card)
		rows[0] = append(rows[0], number)
		row := []string{number}
		for _, to := range cards {
			cell := ""
			if link, ok := from.LinkTo(to); ok && to.Partitions[0].Card != from.Partitions[0].Card {
				cell, linked = link.Type.String(), true
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	if linked {
		out.block("Links", rows)
	}
}

func printDevices(out *output, devices []kfd.Device) {
	rows := [][]string{{"DEVICE", "NODE", "CARD", "PARTITION", "GPU", "ISA", "CUS", "WAVE", "LDS", "MEMORY", "RENDER NODE", "ID"}}
	for _, d := range devices {
		render, _ := d.RenderNode()
		index := ""
		if d.Index >= 0 {
			index = itoa(d.Index)
		}
		rows = append(rows, []string{
			index, itoa(d.Node), itoa(d.Card), itoa(d.Partition), gpuName(d.GPU), d.ISA.String(), itoa(d.ComputeUnits),
			itoa(d.WaveSize), itoa(d.LDS), gibibytes(d.Memory), render, d.UUID,
		})
	}
	out.block("Devices", rows)
}

func printOverrides(out *output, devices []kfd.Device) {
	var first []kfd.Device // of each variable
	nodes := map[string][]int{}
	for _, d := range devices {
		if d.OverriddenBy != "" && nodes[d.OverriddenBy] == nil {
			first = append(first, d)
		}
		nodes[d.OverriddenBy] = append(nodes[d.OverriddenBy], d.Node)
	}
	for _, d := range first {
		fmt.Fprintf(out, "\n%s=%s makes ROCm treat node %s as %s\n", d.OverriddenBy, d.Override, runs(nodes[d.OverriddenBy]), d.Override.Name())
	}
}

// productName gives both boards where it can be either of two.
func productName(g kfd.GPU) string {
	if len(g.Boards) == 2 {
		return g.Boards[0].String() + " or " + g.Boards[1].String()
	}
	return g.Product.String()
}

func gpuName(g kfd.GPU) string {
	if g.Known {
		return g.Target.String()
	}
	return strings.TrimSpace(g.Name + " (unknown)")
}

func gibibytes(bytes uint64) string {
	if bytes == 0 {
		return ""
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(bytes)/(1<<30)), ".0") + " GiB"
}

// runs spells numbers as Linux spells a list of CPUs: 0-3,8.
func runs(numbers []int) string {
	var parts []string
	for start, i := 0, 0; i < len(numbers); i++ {
		if i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			continue
		}
		part := itoa(numbers[i])
		if start < i {
			part = itoa(numbers[start]) + "-" + part
		}
		parts, start = append(parts, part), i+1
	}
	return strings.Join(parts, ",")
}
