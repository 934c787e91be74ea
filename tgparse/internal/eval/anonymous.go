package eval

import (
	"strconv"
	"strings"
)

// A record without a name is called anonymous_N. Half of a target's records
// are, so they are found by that number, and kept out of the table of names.

const anonymousPrefix = "anonymous_"

func (p *Program) anonymousName(n int) string {
	var room [32]byte
	return p.madeUpNames.Keep(strconv.AppendInt(append(room[:0], anonymousPrefix...), int64(n), 10))
}

// anonymousNumber returns the N of a name that anonymousName could have made.
func anonymousNumber(name string) (int, bool) {
	digits, ok := strings.CutPrefix(name, anonymousPrefix)
	if !ok || digits == "" || digits[0] == '0' && digits != "0" || digitsAtStart(digits) < len(digits) {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

// newNumber returns a number whose name nothing has.
func (p *Program) newNumber() int {
	for {
		n := p.numbered.Len()
		taker := p.reserved[n]
		p.numbered.Append(taker)
		if taker == nil {
			return n
		}
	}
}

// reserveNumber notes that r has been given the name anonymous_n, as a def in an anonymous defm may be.
func (p *Program) reserveNumber(r *Record, n int) {
	switch {
	case n < p.numbered.Len():
		*p.numbered.At(n) = r
	case p.reserved == nil:
		p.reserved = map[int]*Record{n: r}
	default:
		p.reserved[n] = r
	}
}

func (p *Program) giveNumber(r *Record) { p.setNumber(r, p.newNumber()) }

func (p *Program) setNumber(r *Record, n int) { r.name, *p.numbered.At(n) = p.anonymousName(n), r }

// numberedRecord returns the record without a name that is so called, or nil. An instance counts once it is complete.
func (p *Program) numberedRecord(name string) *Record {
	if n, ok := anonymousNumber(name); ok && n < p.numbered.Len() {
		if r := p.numbered.Get(n); r != nil && (r.inst == nil || r.result.Load() != nil) {
			return r
		}
	}
	return nil
}
