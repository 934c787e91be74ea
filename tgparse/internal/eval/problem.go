package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A problem is a diagnostic on its way out of the evaluator, which gathers a
// note for each record and frame that it passes.
type problem struct {
	*cause
	notes   []note
	located bool // the notes lead all the way to a top-level statement
}

// A cause is shared by all who need the instance in which it arose, and is reported once.
type cause struct {
	severity   diag.Severity
	code       diag.Code
	message    string
	pos        pos
	suggestion string
	once       bool   // it is one mistake, however many records meet it
	missingDef string // a name to find the nearest def for
	undefined  string // a name that was not defined yet, and may be a later def's
	field      string // the field that it was to be the value of, if any
}

type note struct {
	pos     pos
	message string
	frame   *frame // if not nil, it stands for a note on each frame from this one out
}

func (m *machine) newProblem(at pos, code diag.Code, message string) problem {
	return problem{cause: &cause{code: code, message: message, pos: at}}
}

// fail records an error. The result is valid until the next one.
func (m *machine) fail(at pos, code diag.Code, format string, args ...any) *problem {
	const overhead, copies = 3000, 8 // in bytes, by the time that it is printed
	pr := m.newProblem(at, code, fmt.Sprintf(format, args...))
	m.Spend(overhead / 16)
	m.Charge(copies * max(len(pr.message)-overhead, 0))
	m.problems = append(m.problems, pr)
	if m.record != nil && len(m.problems)-m.firstProblem > maxMessages {
		m.exceed(at, "stopping here, with more messages", maxMessages)
	}
	return &m.problems[len(m.problems)-1]
}

// refuse reports an error at e, and returns Failed as its value.
func (m *machine) refuse(e *expr, code diag.Code, format string, args ...any) Value {
	m.fail(e.pos, code, format, args...)
	return Value{}
}

func (m *machine) warn(at pos, code diag.Code, format string, args ...any) *problem {
	if n := len(m.problems); n > m.firstProblem && m.problems[n-1].pos == at && m.problems[n-1].code == code {
		return &problem{cause: &cause{}} // once is enough, in a loop
	}
	pr := m.fail(at, code, format, args...)
	pr.severity = diag.Warning
	return pr
}

func hasErrors(problems []problem) bool {
	return slices.ContainsFunc(problems, func(pr problem) bool { return pr.severity == diag.Error })
}

// A tally counts problems.
type tally struct{ all, errors int }

// count adds problems to the machine's tally, and ends the work on an input that is mostly errors.
func (m *machine) count(problems []problem) {
	m.tally.all += len(problems)
	for _, pr := range problems {
		if pr.severity == diag.Error && !pr.once {
			m.tally.errors++
		}
	}
	if m.tally.errors > maxErrors {
		m.exceed(m.statement, "stopping here, with more errors", maxErrors)
	}
	if m.tally.all > maxMessages {
		m.exceed(m.statement, "stopping here, with more messages", maxMessages)
	}
}

// limitErrors is count for the problems that compiling and expanding have found since it last ran.
func (m *machine) limitErrors() {
	if len(m.problems) > m.tally.all {
		m.count(m.problems[m.tally.all:])
	}
}

func (pr *problem) add(at pos, message string) *problem {
	pr.notes = append(slices.Clip(pr.notes), note{pos: at, message: message})
	return pr
}

// suggest offers a name in place of the problem's span.
func (pr *problem) suggest(name string) *problem {
	pr.suggestion = name
	return pr
}

// usedTooEarly makes the problem that of naming a def which comes later, and shows how a table allows that.
func (pr *problem) usedTooEarly(later *Record) {
	const advice = `to point forward, make the field a string that holds %q; its table checks the name if you add:` +
		` def : TableColumn<YourTable, %q> { let TypeOf = "YourTable"; }`
	pr.message, pr.suggestion = "'"+later.name+"' is used before it is defined", ""
	pr.add(later.def.pos, "it is defined here")
	pr.add(pos{}, fmt.Sprintf(advice, later.name, cmp.Or(pr.field, "Field")))
}

func (pr *problem) locateFrame(f *frame) {
	if !pr.located && f != nil {
		pr.notes = append(slices.Clip(pr.notes), note{frame: f})
	}
	pr.located = true
}

// locate says that the problem arose in the def r.
func (pr *problem) locate(r *Record) {
	if pr.located {
		return
	}
	if r.def.anonymous {
		pr.add(r.def.pos, "in this def")
	} else {
		pr.add(r.def.pos, "in def '"+r.name+"'")
	}
	pr.locateFrame(r.frame)
}

// adopt takes over the problems of an instance that the expression at neededAt needs.
func (m *machine) adopt(problems []problem, neededAt pos, r *Record) {
	const mostNotes, mostProblems = 6, 20
	for _, pr := range problems {
		own := m.problems[m.firstProblem:]
		if m.record == nil {
			own = own[max(len(own)-mostProblems+1, 0):]
		}
		if len(own) >= mostProblems || slices.ContainsFunc(own, func(old problem) bool { return old.cause == pr.cause }) {
			continue
		}
		if len(pr.notes) >= mostNotes { // keep the innermost, and the latest
			pr.notes = pr.notes[:mostNotes-1]
		}
		m.problems = append(m.problems, *pr.add(neededAt, "in "+m.describeRecord(r)+", which is needed here"))
	}
}

// lostNames holds the beginnings of names that an error may have kept from
// being defined. That such a name is unknown is not a second error.
type lostNames map[string]bool

func (l *lostNames) add(prefix string) {
	if *l == nil {
		*l = lostNames{}
	}
	(*l)[prefix] = true
}

func (l lostNames) covers(name string) bool {
	const longest = 256
	for n := 0; len(l) > 0 && n <= min(len(name), longest); n++ {
		if l[name[:n]] {
			return true
		}
	}
	return false
}
