package export

import (
	"fmt"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
)

// CSV returns the document's one table or, if it has none, its one enum.
//
// All text is in quotes, and nothing else is. Text that a spreadsheet would run
// as a formula gets an apostrophe before it, and so does text that begins with one.
func (d *Document) CSV() ([]byte, error) {
	grids := each(d.Tables, func(t Table) grid { return t.rowGrid() })
	if len(grids) == 0 {
		grids = each(d.Enums, func(e Enum) grid { return e.grid() })
	}
	if len(grids) != 1 {
		return nil, fmt.Errorf("a CSV file holds one table; choose with --table from %s", strings.Join(each(grids, func(g grid) string { return g.Name }), ", "))
	}
	var out []byte
	for line := range grids[0].lines() {
		for i, v := range line {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendCSV(out, v)
		}
		if len(line) == 1 && line[0].Kind == model.Absent { // readers skip an empty line
			out = append(out, `""`...)
		}
		out = append(out, '\n')
	}
	return out, nil
}

func appendCSV(out []byte, v model.Value) []byte {
	s := plainText(v)
	if v.Kind == model.Absent || v.Kind == model.Bool || v.Kind.IsNumber() {
		return append(out, s...)
	}
	out = append(out, '"')
	if start := strings.TrimSpace(s); s != "" && strings.IndexByte("'\t\r\n", s[0]) >= 0 || strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
		out = append(out, '\'')
	}
	return append(append(out, strings.ReplaceAll(s, `"`, `""`)...), '"')
}
