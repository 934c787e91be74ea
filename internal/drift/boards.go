package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// A board is one line of amdgpu.ids.
type board struct {
	device, revision int
	name             string
}

func (b board) String() string {
	return fmt.Sprintf("%04x:%04x revision %02x, %q", targetparser.PCIVendor, b.device, b.revision, b.name)
}

// The file has comments, its version, and the boards.
var notABoard = regexp.MustCompile(`^(#.*|[0-9.]*)$`)

func readBoards(path string) (boards []board, _ error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(string(text), "\n") {
		if notABoard.MatchString(strings.TrimSpace(line)) {
			continue
		}
		var b board
		columns := strings.SplitN(line, ",", 3)
		if _, err := fmt.Sscanf(line, "%x, %x,", &b.device, &b.revision); err != nil {
			return nil, fmt.Errorf("%s:%d: want a device ID, a revision and a name: %w", path, i+1, err)
		}
		b.name = strings.TrimSpace(columns[2])
		boards = append(boards, b)
	}
	return boards, nil
}

// compareBoards holds the products against libdrm's.
func compareBoards(boards []board) []section {
	missing := section{title: "Boards that the definitions lack", isDrift: true}
	different := section{title: "Boards that differ", isDrift: true}
	leftOut := 0
	for _, b := range boards {
		match, named := targetparser.LookupPCI(b.device, b.revision), targetparser.FindProducts(b.name)
		gpu := match.Product().GPU()
		isNamed := func(p targetparser.Product) bool { return slices.Contains(named, p) }
		switch {
		case gpu == targetparser.None:
			missing.addf("%s: the device ID is unknown", b)
		case named == nil && gpu.ISA().Compare(targetparser.GFX906.ISA()) < 0:
			leftOut++
		case named == nil:
			missing.addf("%s: the name is unknown, and the ID gives %s", b, match.Product())
		case !slices.ContainsFunc(named, func(p targetparser.Product) bool { return p.GPU() == gpu }):
			different.addf("%s: the name gives %s, and the ID %s", b, named[0].GPU(), gpu)
		case !isNamed(match.Chip) && !slices.ContainsFunc(match.Boards, isNamed):
			different.addf("%s: the ID gives %s", b, match.Product())
		}
	}
	old := section{title: "Left out on purpose"}
	if leftOut > 0 {
		old.addf("names of boards before gfx906, whose chips are known: %d", leftOut)
	}
	return []section{missing, different, old}
}
