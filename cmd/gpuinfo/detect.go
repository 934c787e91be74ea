package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/kfd"
	"github.com/tblgo/tblgo/targetparser/survey"
)

// machine holds the flag of the commands that look at this machine's GPUs.
type machine struct {
	Topology string
}

func (m *machine) topologyFlag() urfave.Flag {
	return cli.Word(&m.Topology, "topology", "Take this machine's GPUs from `DIR`, a copy of the driver's topology.")
}

// read returns the machine's GPUs, and notes why any are left out.
func (m machine) read(out *output) (kfd.Topology, kfd.View, error) {
	topology, err := m.topology()
	if err != nil {
		return topology, kfd.View{}, fmt.Errorf("%s: %w", m.dir(), err)
	}
	view, err := topology.View(os.LookupEnv)
	if err != nil {
		return topology, view, err
	}
	if len(topology.Denied) > 0 {
		out.note("no permission to read these nodes: " + join(topology.Denied))
	}
	if hidden := len(topology.GPUs) - len(view.Devices); hidden > 0 {
		out.note(fmt.Sprintf("%s hides %d of %s", kfd.VisibleVariable, hidden, survey.Count(len(topology.GPUs), "device")))
	}
	if view.WhyCutShort != "" {
		out.note(view.WhyCutShort)
	}
	return topology, view, nil
}

func (m machine) dir() string { return cmp.Or(m.Topology, kfd.TopologyDir) }

func (m machine) topology() (kfd.Topology, error) {
	if m.Topology == "" {
		return kfd.Detect()
	}
	// Only the driver's own directory may be missing.
	if info, err := os.Stat(m.Topology); err != nil || !info.IsDir() {
		return kfd.Topology{}, kfd.ErrNoTopology
	}
	return kfd.Read(os.DirFS(m.Topology))
}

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
}

func (c detectCommand) Run(out *output) error {
	_, view, err := c.read(out)
	if err != nil {
		return err
	}
	reports := []deviceReport{}
	for _, d := range view.Devices {
		reports = append(reports, deviceReport{d, nonZero(d.Override.Name()), nonZero(d.OverriddenBy), nonZero(d.Product), nonZero(d.UUID), nonZero(d.PCIAddress)})
	}
	return emit(out, reports, func() {
		if len(reports) == 0 {
			fmt.Fprintf(out, "no AMD GPUs found in %s\n", c.dir())
			return
		}
		cards := view.Cards()
		printCards(out, cards)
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
			indexes, nodes, ids = append(indexes, d.Index), append(nodes, d.Node), append(ids, d.UUID)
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
		if ids = slices.Compact(ids); len(ids) > 1 {
			ids[0] = "(one for each device)"
		}
		rows = append(rows, []string{
			itoa(g.Card), productName(g), gpuName(g), itoa(c.ComputeUnits), gibibytes(c.Memory), g.PCIAddress.String(),
			pciID(g.VendorID, g.DeviceID), numa, runs(indexes), runs(nodes), render, ids[0],
		})
		devices += len(indexes)
	}
	out.table("", rows)
	if devices > len(cards) {
		fmt.Fprintf(out, "\n%s in %d partitions, each a device to ROCm\n", survey.Count(len(cards), "card"), devices)
	}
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
		rows = append(rows, []string{
			itoa(d.Index), itoa(d.Node), itoa(d.Card), itoa(d.Partition), gpuName(d.GPU), d.ISA.String(), itoa(d.ComputeUnits),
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
