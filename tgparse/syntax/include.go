package syntax

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// An inclusion is a file and the number of macros when it was entered. Macros
// are never removed, so the same pair seen again within itself repeats forever.
type inclusion struct {
	file   *diag.File
	macros int
}

// include follows a directive at once, since the file may define macros.
func (p *parser) include(keyword Token) {
	p.add(keyword)
	name := p.next()
	if name.Kind != TokString || p.Include == nil {
		if name.Kind != TokEOF {
			p.add(name)
		}
		return
	}
	p.tokens = p.tokens[:len(p.tokens)-1]
	if p.betweenStatements() {
		p.flush()
		p.spare = p.tokens[:0]
		p.follow(name, p.emit)
		p.tokens, p.spare = p.spare[:0], nil
		return
	}
	var body []*Stmt
	if p.holdsStatements() {
		p.nesting += len(p.groups)
		p.follow(name, func(batch []*Stmt) { body = append(body, batch...) })
		p.nesting -= len(p.groups)
	} else {
		p.errorAt(int(keyword.Start), int(name.End), "an include must stand between statements, not inside one")
		keyword.Kind = TokBad
	}
	p.included = append(p.included, body)
	keyword.reach = int32(len(p.included))
	p.tokens = append(p.tokens, keyword, name)
}

func (p *parser) follow(name Token, emit func([]*Stmt)) {
	at := p.file.Span(name.Start, name.End)
	file, problem := p.Include(StringValue(at.Text()), at)
	if problem == nil {
		problem = p.cycle(file)
	}
	if problem != nil {
		p.report(*problem)
		emit([]*Stmt{p.lost(name)})
		return
	}
	p.includes++
	p.bytes += len(file.Text)
	switch {
	case len(p.open) >= MaxIncludeDepth:
		p.stop(at, "includes nest deeper than the limit of %d files", MaxIncludeDepth)
	case p.includes > MaxIncludes:
		p.stop(at, "more includes than the limit of %d", MaxIncludes)
	case p.bytes > MaxSource:
		p.stop(at, "the included files pass the limit of %d MiB", MaxSource>>20)
	default:
		p.parseFile(file, emit)
	}
}

// cycle returns an error if entering file would repeat forever.
func (s *reading) cycle(file *diag.File) *diag.Diagnostic {
	first := slices.IndexFunc(s.open, func(in inclusion) bool {
		return in.macros == len(s.macros) && in.file.Name == file.Name
	})
	if first < 0 {
		return nil
	}
	chain := ""
	for _, in := range s.open[first:] {
		chain += in.file.Name + " -> "
	}
	d := diag.Errorf(file.IncludedAt, diag.IncludeCycle, "this include makes a cycle: %s%s", chain, file.Name)
	for _, in := range slices.Backward(s.open[first+1:]) {
		d = d.WithNote(in.file.IncludedAt, "%s is included here", in.file.Name)
	}
	return &d
}
