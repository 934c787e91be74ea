// Package kfd finds a machine's AMD GPUs in the topology that Linux's amdgpu
// driver publishes. It needs no ROCm and no cgo.
//
// A [GPU] is a node of the topology: a whole card, or one partition of it. [Topology.View]
// gives them as a ROCm program sees them, and [View.Cards] puts the partitions together.
package kfd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
)

// TopologyDir is where Linux has the topology.
const TopologyDir = "/sys/devices/virtual/kfd/kfd/topology"

// A Topology is the GPUs of a machine.
type Topology struct {
	GPUs []GPU // in the order of their nodes
	// Denied lists the nodes that may not be read. In a container, those are the
	// GPUs that belong to others.
	Denied []int
	Driver Driver // only from ReadSys
}

// ErrNoTopology means that a directory is there, and is something else.
var ErrNoTopology = errors.New("not a KFD topology: it has no nodes/N/properties")

// Detect is [ReadSys] for this machine. Without the driver, or on a system
// other than Linux, it is empty.
func Detect() (Topology, error) { return ReadSys(os.DirFS("/sys")) }

// Read reads a topology directory, the directory "nodes" inside one, or the one
// around it. It is no error if there is no such directory, or if a node is a CPU,
// vanishes, or may not be read.
func Read(fsys fs.FS) (Topology, error) {
	if _, err := fs.Stat(fsys, "."); errors.Is(err, fs.ErrNotExist) {
		return Topology{}, nil
	}
	for _, dir := range []string{"nodes", "topology/nodes", "."} {
		r := reader{fsys: fsys, cpus: map[int]bool{}}
		if err := r.readNodes(dir); err != nil {
			return Topology{}, err
		}
		if len(r.cpus)+len(r.GPUs)+len(r.Denied) > 0 || dir != "." && isEmptyDir(fsys, dir) {
			r.placeGPUs()
			return r.Topology, nil
		}
	}
	return Topology{}, ErrNoTopology
}

// isEmptyDir knows the topology of a driver that has found nothing.
func isEmptyDir(fsys fs.FS, dir string) bool {
	entries, err := fs.ReadDir(fsys, dir)
	return err == nil && len(entries) == 0
}

type reader struct {
	Topology
	fsys fs.FS
	cpus map[int]bool // the nodes that have CPU cores
}

func (r *reader) readNodes(dir string) error {
	denied, err := r.each(dir, func(node int, p *properties) error {
		if p.count("cpu_cores_count") > 0 || p.has(versionKey) && !p.isGPU() {
			r.cpus[node] = true
		}
		if !p.isGPU() {
			return nil
		}
		g, nodeDir := p.gpu(node), path.Join(dir, strconv.Itoa(node))
		err := errors.Join(r.readID(&g, nodeDir), r.readMemory(&g, nodeDir), r.readLinks(&g, nodeDir))
		r.GPUs = append(r.GPUs, g)
		return err
	})
	r.Denied = denied
	return err
}

// each reads dir/N/properties for each number N, in order, and returns those that
// may not be read. What is not there is passed over.
func (r *reader) each(dir string, read func(n int, p *properties) error) (denied []int, _ error) {
	entries, err := fs.ReadDir(r.fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var numbers []int
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil && strconv.Itoa(n) == entry.Name() {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	for _, n := range numbers {
		file := path.Join(dir, strconv.Itoa(n), "properties")
		p, err := readProperties(r.fsys, file)
		switch {
		case errors.Is(err, fs.ErrPermission):
			denied, err = append(denied, n), nil
		case errors.Is(err, fs.ErrNotExist):
			err = nil
		case err == nil:
			err = read(n, p)
			if p.err != nil {
				err = fmt.Errorf("%s: %w", file, p.err)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return denied, nil
}
