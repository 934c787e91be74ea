package kfd

import (
	"fmt"
	"path"
)

// A Link leads from a GPU to another node, which can be a CPU.
type Link struct {
	From, To int // nodes
	Type     LinkType
	Direct   bool // or else the way is through a CPU
	Weight   int  // the driver's measure of distance

	MinBandwidth, MaxBandwidth int // MB/s
}

// A LinkType is the driver's number for a kind of bus.
type LinkType int

// The buses that GPUs are on.
const (
	PCIe LinkType = 2
	XGMI LinkType = 11 // also called Infinity Fabric
)

const otherLinkType = "type %d"

func (t LinkType) String() string {
	switch t {
	case PCIe:
		return "PCIe"
	case XGMI:
		return "xGMI"
	}
	return fmt.Sprintf(otherLinkType, int(t))
}

// MarshalText returns the type's String.
func (t LinkType) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (t *LinkType) UnmarshalText(text []byte) error {
	for _, named := range []LinkType{PCIe, XGMI} {
		if string(text) == named.String() {
			*t = named
			return nil
		}
	}
	if _, err := fmt.Sscanf(string(text), otherLinkType, (*int)(t)); err != nil {
		return fmt.Errorf("link type %q: %w", text, err)
	}
	return nil
}

func (r *reader) readLinks(g *GPU, nodeDir string) error {
	const directLinks = "io_links"
	for _, dir := range []string{directLinks, "p2p_links"} {
		_, err := r.each(path.Join(nodeDir, dir), func(_ int, p *properties) error {
			g.Links = append(g.Links, Link{
				From: p.count("node_from"), To: p.count("node_to"), Type: LinkType(p.count("type")), Direct: dir == directLinks, Weight: p.count("weight"),
				MinBandwidth: p.count("min_bandwidth"), MaxBandwidth: p.count("max_bandwidth"),
			})
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// numaNode returns the CPU node that g is part of, or has a direct link to. The
// driver numbers those nodes as Linux numbers its NUMA nodes.
func (r *reader) numaNode(g *GPU) *int {
	if r.cpus[g.Node] {
		return new(g.Node)
	}
	for _, link := range g.Links {
		if link.Direct && r.cpus[link.To] {
			return new(link.To)
		}
	}
	return nil
}
