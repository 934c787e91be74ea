package kfd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/targetparser"
)

// A PCIAddress is where a card lies on the bus. The zero address is the host
// bridge's, so it means that the driver gave none.
type PCIAddress struct {
	Domain                uint32
	Bus, Device, Function uint8
}

func pciAddress(domain, location uint64) PCIAddress {
	return PCIAddress{uint32(domain), uint8(location >> 8), uint8(location >> 3 & 31), uint8(location & 7)}
}

// String returns the address as lspci and sysfs spell it, or "" for the zero address.
func (a PCIAddress) String() string {
	if a == (PCIAddress{}) {
		return ""
	}
	return fmt.Sprintf("%04x:%02x:%02x.%x", a.Domain, a.Bus, a.Device, a.Function)
}

// MarshalText returns the address's String.
func (a PCIAddress) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (a *PCIAddress) UnmarshalText(text []byte) error {
	*a = (PCIAddress{})
	if len(text) == 0 {
		return nil
	}
	if _, err := fmt.Sscanf(string(text), "%x:%x:%x.%x", &a.Domain, &a.Bus, &a.Device, &a.Function); err != nil {
		return fmt.Errorf("PCI address %q: %w", text, err)
	}
	return nil
}

// placeGPUs works out what needs all the nodes: each GPU's card and NUMA node.
func (r *reader) placeGPUs() {
	var cards [][]*GPU
	for i := range r.GPUs {
		g := &r.GPUs[i]
		g.NUMANode = r.numaNode(g)
		g.Card = slices.IndexFunc(cards, g.joins)
		if g.Card < 0 {
			g.Card, cards = len(cards), append(cards, nil)
		}
		cards[g.Card] = append(cards[g.Card], g)
	}
	for _, partitions := range cards {
		for i, g := range partitions {
			// A container can be given one partition alone, of a GPU that has them.
			if len(partitions) > 1 || g.Known && g.Target.Kind.Has(targetparser.FeatureGFX940Insts) {
				g.Partition, g.PCIAddress.Function = max(i, int(g.PCIAddress.Function)), 0
			}
		}
	}
}

// joins reports whether g is a further partition of a card. The driver gives those
// the card's address with their own number as its function. If it gives two the
// very same address, they must also have the same ID.
func (g *GPU) joins(card []*GPU) bool {
	return g.PCIAddress != PCIAddress{} && !slices.ContainsFunc(card, func(other *GPU) bool {
		a, b := g.PCIAddress, other.PCIAddress
		if a == b {
			return g.UniqueID != other.UniqueID
		}
		a.Function = b.Function
		return a != b
	})
}

// A Card is one PCI device, with those of its partitions that are in view. An MI250
// is two, since each of its dies is a PCI device.
type Card struct {
	Partitions   []Device // at least one, in the order of their nodes
	ComputeUnits int      // over all of them
	Memory       uint64   // likewise
}

// Cards groups the devices by their Card, in that order.
func (v View) Cards() []Card {
	var cards []Card
	sorted := slices.SortedFunc(slices.Values(v.Devices), func(a, b Device) int { return cmp.Or(a.Card-b.Card, a.Node-b.Node) })
	for i, g := range sorted {
		if i == 0 || g.Card != sorted[i-1].Card {
			cards = append(cards, Card{})
		}
		c := &cards[len(cards)-1]
		c.Partitions = append(c.Partitions, g)
		c.ComputeUnits += g.ComputeUnits
		c.Memory += g.Memory
	}
	return cards
}

// LinkTo returns the shortest link from a partition of c to one of another card.
func (c Card) LinkTo(other Card) (shortest Link, found bool) {
	for _, g := range c.Partitions {
		for _, link := range g.Links {
			if (!found || link.Weight < shortest.Weight) && slices.ContainsFunc(other.Partitions, func(h Device) bool { return h.Node == link.To }) {
				shortest, found = link, true
			}
		}
	}
	return shortest, found
}
