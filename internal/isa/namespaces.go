package isa

import (
	"maps"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// namespaces says which DecoderNamespaces a table uses, and which of them are tried first.
type namespaces struct {
	// order is those to try, or nil if nothing lists any.
	order []string
	// leftOut is those that are listed only for other subtargets.
	leftOut map[string]bool
	// isComplete says that all that are not in order are left out.
	isComplete bool
	// usersNames is those that the user's defs list.
	usersNames []td.Setting
}

// readNamespaces reads the table's Namespaces, or else its TableNamespaces defs.
func (s *reader) readNamespaces() {
	n := &s.namespaces
	if td.Gives(s.table, "Namespaces") {
		n.usersNames, n.isComplete = s.Settings(s.table, "Namespaces"), true
		n.order = td.Texts(n.usersNames)
		return
	}
	n.leftOut = map[string]bool{}
	var others []string
	for _, r := range s.allRules("TableNamespaces") {
		names := s.Settings(r, "Namespaces")
		if !isBuiltIn(r) {
			n.usersNames = append(n.usersNames, names...)
		}
		if s.holds(r) {
			n.order = td.AppendNew(n.order, td.Texts(names))
		} else {
			others = append(others, td.Texts(names)...)
		}
	}
	if !s.subtarget.isChosen && len(others) > 0 { // the instructions of every processor are rows
		n.order = td.AppendNew(n.order, others)
		d := report.Warningf(s.table.Span(), diag.BadOption,
			"table '%s' mixes the encodings of processors that read the same bytes differently", s.table.Name())
		s.Add(report.WithHint(d, "give it a Triple or a CPU"))
	}
	for _, name := range others {
		n.leftOut[name] = !slices.Contains(n.order, name)
	}
}

func (n *namespaces) uses(name string) bool {
	if n.isComplete {
		return slices.Contains(n.order, name)
	}
	return !n.leftOut[name]
}

// tierOf returns a number that is lower for the instructions that are tried earlier. Those whose
// namespace is not listed come first, unless it has a name and no predicate lets them in.
func (n *namespaces) tierOf(in *Instruction) int {
	if i := slices.Index(n.order, in.namespace); i >= 0 {
		return 1 + i
	}
	if in.namespace == "" || in.gated {
		return 0
	}
	return 1 + len(n.order)
}

// checkNamespaces reports each that the user lists, and no instruction is in.
func (s *reader) checkNamespaces(all []*Instruction) {
	if len(s.namespaces.usersNames) == 0 {
		return
	}
	present := map[string]bool{}
	for _, in := range all {
		present[in.namespace] = true
	}
	for _, name := range s.namespaces.usersNames {
		if !present[name.Text] {
			d := diag.Errorf(name.Span, diag.BadOption, "no instruction is in the namespace '%s'", name.Text)
			s.AddMissing(report.Suggest(d, name.Text, spell.Nearest(name.Text, maps.Keys(present))))
		}
	}
}
