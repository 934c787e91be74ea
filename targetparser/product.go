package targetparser

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// PCIVendor is the vendor ID of AMD's GPUs.
const PCIVendor = 0x1002

// AnyRevision stands for a PCI revision that is not known.
const AnyRevision = -1

// Products returns the chips and boards that have the GPU k.
func (k Kind) Products() (products []Product) {
	for p := range Products() {
		if p.GPU() == k {
			products = append(products, p)
		}
	}
	return products
}

// FindProduct is ParseProduct for a name as people type it: in any case and spacing,
// and with or without the words of the brand, as in "mi300x" and "7900 XTX". Words
// that tell two products apart are needed: "Pro 5600M" is not "RX 5600M".
func FindProduct(name string) (Product, bool) {
	brand := []string{"amd", "radeon", "instinct", "graphics"}
	for _, optional := range [][]string{brand, append(brand, "rx", "pro", "ai")} {
		var found []Product
		asBoard, asChip := productKey(name, optional), productKey(name, brand[:1])
		for p := range Products() {
			want := asBoard
			if p.IsChip() { // "Radeon Vega 10 Graphics" is no Vega 10
				want = asChip
			}
			if slices.ContainsFunc(append(p.Aliases(), p.String()), func(name string) bool { return productKey(name, optional) == want }) {
				found = append(found, p)
			}
		}
		if len(found) == 1 {
			return found[0], true
		}
	}
	return ProductNone, false
}

// productKey returns the letters and digits of a name, without optional words at either end.
func productKey(name string, optional []string) string {
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	for before := ""; before != key; {
		before = key
		for _, word := range optional {
			key = strings.TrimSuffix(strings.TrimPrefix(key, word), word)
		}
	}
	return key
}

// A PCIMatch is what a PCI device can be. All of it has the same GPU.
type PCIMatch struct {
	Chip   Product // ProductNone if the table has no name for it
	Boards []Product
}

// LookupPCI returns the products with a device ID of AMD's. Boards often share
// one, and then the revision tells them apart.
func LookupPCI(device, revision int) (m PCIMatch) {
	var others []Product // of other revisions
	for p := range Products() {
		for _, id := range p.PCIIDs() {
			switch {
			case int(id.Device) != device:
			case p.IsChip():
				m.Chip = p
			case revision == AnyRevision || len(id.Revisions) == 0 || slices.Contains(id.Revisions, revision):
				m.Boards = append(m.Boards, p)
			default:
				others = append(others, p)
			}
		}
	}
	if m.Product() == ProductNone {
		m.Boards = others
	}
	return m
}

// Product returns the board if only one fits, or else the chip. It is ProductNone if nothing does.
func (m PCIMatch) Product() Product {
	if len(m.Boards) == 1 || len(m.Boards) > 1 && m.Chip == ProductNone {
		return m.Boards[0]
	}
	return m.Chip
}

// identifyProduct reads the name of a product, or a PCI ID: 1002:74a1, 0x74a1 or 74a1.
func identifyProduct(s string) (Product, bool) {
	if p, ok := FindProduct(s); ok {
		return p, true
	}
	digits := strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(s)), "0x", ""), "1002:")
	device, err := strconv.ParseUint(digits, 16, 16)
	if err != nil {
		return ProductNone, false
	}
	p := LookupPCI(int(device), AnyRevision).Product()
	return p, p != ProductNone
}
