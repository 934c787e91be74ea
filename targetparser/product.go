package targetparser

import (
	"fmt"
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

// Namesakes returns p and the boards that are sold under its name with another GPU.
func (p Product) Namesakes() []Product {
	all := []Product{p}
	for other := range Products() {
		if name, ok := other.SoldAs(); ok && name == p {
			all = append(all, other)
		}
	}
	return all
}

// FindProduct returns the first of FindProducts, which may have others with another GPU.
func FindProduct(name string) (Product, bool) {
	if found := FindProducts(name); len(found) > 0 {
		return found[0], true
	}
	return ProductNone, false
}

// FindProducts returns all that a name can mean, as people type it or drivers print it: in any
// case and spacing, and with or without the words of the brand, as in "mi300x" and "7900 XTX".
// Words that tell two GPUs apart are needed: "Pro 5600M" is not "RX 5600M". What stands in
// brackets is left out, as in "Radeon(TM) 890M", and a slash sets names apart, as in "MI60 / MI50".
func FindProducts(name string) (found []Product) {
	for part := range strings.SplitSeq(withoutBrackets(name), "/") {
		p := findProduct(part)
		if p == ProductNone {
			return nil
		}
		found = append(found, p.Namesakes()...)
	}
	return found
}

func withoutBrackets(name string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == '(' || r == '[':
			depth++
		case depth > 0 && (r == ')' || r == ']'):
			depth--
		case depth == 0:
			return r
		}
		return -1
	}, name)
}

var (
	// brandWords tell no board from another.
	brandWords = []string{"amd", "radeon", "instinct", "graphics", "graphic", "oam"}
	// lineWords name a line of boards, and are needed only where two lines have the same number.
	lineWords = []string{"rx", "pro", "ai"}
)

func findProduct(name string) Product {
	// A series needs its line: the "Radeon 7800M Series" is years older than the RX 7800M.
	for _, more := range [][]string{{"series"}, lineWords} {
		optional := slices.Concat(brandWords, more)
		var found []Product
		asBoard, asChip := productKey(name, optional), productKey(name, brandWords[:1])
		for p := range Products() {
			fits := func(name string) bool {
				if p.IsChip() { // "Radeon Vega 10 Graphics" is no Vega 10
					return productKey(name, brandWords[:1]) == asChip
				}
				return productKey(name, optional) == asBoard
			}
			if fits(p.String()) || slices.ContainsFunc(p.Aliases(), fits) {
				found = append(found, p)
			}
		}
		if len(found) > 0 && haveOneGPU(found) {
			return found[0]
		}
	}
	return ProductNone
}

func haveOneGPU(products []Product) bool {
	return !slices.ContainsFunc(products, func(p Product) bool { return p.GPU() != products[0].GPU() })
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
// one, and then the revision tells them apart. One that no board lists gives the chip.
func LookupPCI(device, revision int) (m PCIMatch) {
	var all []Product  // the boards with that device ID
	anyListed := false // whether any of them lists revisions
	for p := range Products() {
		for _, id := range p.PCIIDs() {
			switch {
			case int(id.Device) != device:
			case p.IsChip():
				m.Chip = p
			default:
				all, anyListed = append(all, p), anyListed || len(id.Revisions) > 0
				if slices.Contains(id.Revisions, revision) {
					m.Boards = append(m.Boards, p)
				}
			}
		}
	}
	if revision == AnyRevision || !anyListed || m.Product() == ProductNone {
		m.Boards = all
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

// identifyProducts reads the name of a product, or a PCI ID: 1002:74a1, 0x74a1 or 74a1.
// It gives an error only where s can be meant as nothing else.
func identifyProducts(s string) ([]Product, error) {
	if found := FindProducts(s); found != nil {
		return found, nil
	}
	if productKey(s, nil) != "" && productKey(withoutBrackets(s), brandWords) == "" {
		return nil, fmt.Errorf("%q stands for many GPUs: give the board's own name, or its PCI ID", s)
	}
	id := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(s)), "0x", "")
	vendorDigits, deviceDigits, hasVendor := strings.Cut(id, ":")
	if !hasVendor {
		vendorDigits, deviceDigits = "1002", id
	}
	vendor, vendorErr := strconv.ParseUint(vendorDigits, 16, 16)
	device, deviceErr := strconv.ParseUint(deviceDigits, 16, 16)
	if vendorErr != nil || deviceErr != nil {
		return nil, nil
	}
	switch p := LookupPCI(int(device), AnyRevision).Product(); {
	case vendor != PCIVendor:
		return nil, fmt.Errorf("unknown PCI ID %s: the vendor of AMD's GPUs is %04x", id, PCIVendor)
	case p != ProductNone:
		return []Product{p}, nil
	case hasVendor:
		return nil, fmt.Errorf("unknown PCI ID %s", id)
	}
	return nil, nil
}
