package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser/kfd"
	"github.com/tblgo/tblgo/targetparser/survey"
)

// machine holds the flag of the commands that look at this machine's GPUs.
type machine struct {
	Topology string
}

func (m *machine) topologyFlag() urfave.Flag {
	return cli.Word(&m.Topology, "topology",
		"Take this machine's GPUs from `DIR`, a copy of /sys or of the driver's topology.")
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
		variables := strings.Join(view.HiddenBy, " with ")
		out.note(fmt.Sprintf("%s hides %d of %s", variables, hidden, survey.Count(len(topology.GPUs), "device")))
	}
	for _, d := range view.Devices {
		if d.RunsAs == nil {
			name := cmp.Or(d.Override.Name(), d.Name, "its GPU")
			out.note(fmt.Sprintf("node %d is skipped, as by a runtime that does not know %s", d.Node, name))
		}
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
	dir := os.DirFS(m.Topology)
	topology, err := kfd.Read(dir)
	if errors.Is(err, kfd.ErrNoTopology) && isCopyOfSys(dir) {
		return kfd.ReadSys(dir)
	}
	return topology, err
}

func isCopyOfSys(dir fs.FS) bool {
	return slices.ContainsFunc([]string{"class", "devices"}, func(name string) bool {
		_, err := fs.Stat(dir, name)
		return err == nil
	})
}
