package eval

import (
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// A record without a name is called anonymous_N. Half of a target's records
// are, so they are found by that number, and kept out of the table of names.

const anonymousPrefix = "anonymous_"

func anonymousName(n int) string {
	var room [32]byte
	return string(strconv.AppendInt(append(room[:0], anonymousPrefix...), int64(n), 10))
}

// anonymousNumber returns the N of a name that is anonymous_N.
func anonymousNumber(name string) (int, bool) {
	digits, ok := strings.CutPrefix(name, anonymousPrefix)
	if !ok || digits == "" || strings.TrimLeft(digits, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

// newNumber returns a number whose name nothing has.
func (p *Program) newNumber() int {
	for {
		n := len(p.numbered)
		if p.numbered = slab.Append(p.numbered, nil); p.isFree(n) {
			return n
		}
	}
}

// isFree reports whether no record has the name of a number that newNumber has returned.
func (p *Program) isFree(n int) bool {
	return p.numbered[n] == nil && (!p.namedAnonymous || p.Def(anonymousName(n)) == nil)
}

func (p *Program) giveNumber(r *Record) { p.setNumber(r, p.newNumber()) }

func (p *Program) setNumber(r *Record, n int) { r.name, p.numbered[n] = anonymousName(n), r }

// numberedRecord returns the record without a name that is so called, or nil. An instance counts once it is complete.
func (p *Program) numberedRecord(name string) *Record {
	if n, ok := anonymousNumber(name); ok && n < len(p.numbered) {
		if r := p.numbered[n]; r != nil && r.name == name && (r.inst == nil || r.result.Load() != nil) {
			return r
		}
	}
	return nil
}
