package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A definition is what the records of one def statement share.
type definition struct {
	recipe
	p         *Program
	shape     *shape
	enclosure *enclosure
	pos       pos
	start     int32
	anonymous bool
	own       bool // it is written in one of the user's files
}

type defStmt struct {
	*definition
	name   expr // unless it is anonymous
	number int  // of an anonymous def, the first time that it runs
}

func (s *defStmt) run(x *expander, f *frame) {
	p, d := x.p, s.definition
	var name Value
	if !d.anonymous {
		name = x.valueOf(&s.name, f, -1, value.String, "the name of this def")
		if name.Failed() {
			x.lose(f)
			return
		}
	}
	r := &x.records.Make(1)[0]
	r.shape, r.def, r.frame, r.index = x.shapeOf(d, f), d, f, int32(p.Defs.Len())
	r.madeUp = d.anonymous || name.IsMadeUp()
	if p.Defs.Len() == maxRecords {
		x.m.exceed(d.pos, "this makes more defs", maxRecords)
	}
	const overhead = 128 // the record, and its entry in the table
	x.m.Charge(overhead)
	switch {
	case !d.anonymous:
		if !x.register(r, name.Text()) {
			return
		}
	case p.numbered.Get(s.number) == nil:
		p.setNumber(r, s.number)
	default:
		p.giveNumber(r)
	}
	p.Defs.add(r)
	if p.mode == onDemand && (d.own || x.inOwnCall || len(r.shape.assertions) > 0) {
		r.required = true
		p.demand.required.Append(r)
	}
	if p.mode == atOnce {
		x.m.problemsOf(r) // the check reports them
	}
	for _, set := range x.defsets {
		if r.shape.typ.isA(set.elem) {
			x.m.Charge(2 * value.Size)
			set.members = append(set.members, recordValue(r))
		} else if !r.shape.broken && set.elem != failedType {
			pr := x.m.fail(d.pos, diag.TypeMismatch, "'%s' is not a %s, so it cannot be in this defset", r.name, set.elem)
			pr.add(set.pos, "the defset is declared here")
			pr.locateFrame(f)
		}
	}
}

// register gives r its name. It reports false if that is taken.
func (x *expander) register(r *Record, name string) bool {
	p := x.p
	hash := hashName(name)
	if old := p.defByHash(name, hash); old != nil {
		x.m.duplicate(r, old)
		return false
	}
	if n, ok := anonymousNumber(name); ok {
		p.reserveNumber(r, n)
	}
	r.name = name
	p.defNames.Add(hash, int(r.index))
	return true
}

// shapeOf adds the classes of each defm around d to its shape.
func (x *expander) shapeOf(d *definition, f *frame) *shape {
	s := d.shape
	x.m.Spend(x.height) // for this walk, and those that evaluate the def
	for f = f.caller(); f != nil; f = f.up.caller() {
		if f.call.defm == nil {
			continue
		}
		for i := range f.call.defm.classes {
			if j := x.m.join(s, &f.call.defm.classes[i]); j != nil {
				s = j.result
			}
		}
		for i := 0; x.p.indexing && i < len(f.call.defm.lets); i++ {
			l := f.call.defm.lets[i]
			x.p.referFromLet(l, s.fields.find(l.sym).Field)
		}
		if f.call.defm.broken && !s.broken {
			broken := *s
			broken.broken, broken.joins = true, joinSet{}
			s = &broken
		}
	}
	return s
}

func (m *machine) duplicate(r, old *Record) {
	pr := m.fail(r.def.pos, diag.DuplicateDef, "def '%s' already exists", old.name)
	pr.locateFrame(r.frame)
	if old.def != nil {
		pr.add(old.def.pos, "the first definition is here")
		if old.frame != nil {
			pr.notes = append(pr.notes, note{frame: old.frame})
		}
	}
	m.limitErrors()
}
