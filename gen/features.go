package gen

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// maxFeatures bounds the features of a table. Each has a set of all the others,
// so memory grows with the square.
const maxFeatures = 8192

// A bitset holds numbers from 0 up to 64 times its length.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }
func (s bitset) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }
func (s bitset) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s bitset) addAll(t bitset) {
	for i, word := range t {
		s[i] |= word
	}
}

// featuresIn yields the features in s, in definition order.
func (t *Table) featuresIn(s bitset) iter.Seq[*Feature] {
	return func(yield func(*Feature) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(t.Features[i*64+bits.TrailingZeros64(word)]) {
					return
				}
			}
		}
	}
}

// Features returns the row's features and all that they imply, in definition order.
func (r *Row) Features() []*Feature { return slices.Collect(r.table.featuresIn(r.closure)) }

// Has reports whether f, a feature of the row's table, is among its Features.
func (r *Row) Has(f *Feature) bool { return r.closure.has(f.index) }

// String returns the feature's name or, if that is empty, the name of its def.
func (f *Feature) String() string {
	if f.Name == "" {
		return f.Record.Name()
	}
	return f.Name
}

// features adds each def of class to t, and reports whether they are within the limit.
func (b *builder) features(t *Table, class *tgparse.Class, prefix string) bool {
	defs := b.recs.DerivedFrom(class.Name())
	if len(defs) > maxFeatures {
		b.report(diag.Errorf(t.Span, "limit", "table '%s' has %d features, and the limit is %d", t.Name, len(defs), maxFeatures))
		return false
	}
	t.featureOf = make(map[*tgparse.Record]*Feature, len(defs))
	named := map[string]*Feature{}
	for i, r := range defs {
		f := &Feature{Description: text(r, "Desc"), Record: r, index: i}
		f.Name, _ = nameOf(r)
		f.printable = diag.Printable(f.Name)
		t.Features, t.featureOf[r] = append(t.Features, f), f
		if first := named[f.Name]; first != nil {
			b.reportTwice(f.Name, r, first.Record)
			f.number = first.number
		} else if f.Name != "" {
			named[f.Name] = f
			f.number, t.namedFeatures = len(named), len(named)
			constant := prefixed(prefix, beginWith("Feature", exported(label(r))))
			f.GoName = b.declare(goName{name: constant, what: "feature", source: label(r), span: r.Span()})
		}
	}
	for _, f := range t.Features {
		for _, r := range records(f.Record, "Implies") {
			if implied := t.featureOf[r]; implied != nil {
				f.Implies = append(f.Implies, implied)
			}
		}
	}
	for _, f := range t.Features {
		b.close(t, f, nil)
	}
	return true
}

// close works out all that f implies. path is the chain of features that led to f.
func (b *builder) close(t *Table, f *Feature, path []*Feature) {
	if f.closure != nil {
		return
	}
	f.closure, f.open = newBitset(len(t.Features)), true
	path = append(path, f)
	for _, implied := range f.Implies {
		if implied.open {
			d := errorAt(implied.Record, "feature-cycle", "feature '%s' implies itself", implied)
			d.Notes = append(d.Notes, t.implications(append(slices.Clone(path[slices.Index(path, implied):]), implied))...)
			b.report(d)
		}
		b.close(t, implied, path)
		f.closure.add(implied.index)
		f.closure.addAll(implied.closure)
	}
	f.open = false
}

// closureOf returns the given features and all that they imply.
func (t *Table) closureOf(defs []*tgparse.Record) bitset {
	s := newBitset(len(t.Features))
	for _, r := range defs {
		if f := t.featureOf[r]; f != nil {
			s.add(f.index)
			s.addAll(f.closure)
		}
	}
	return s
}

// Chain returns a shortest chain of implications from a feature that the row
// lists to f, both included. It is nil if the row lacks f.
func (r *Row) Chain(f *Feature) []*Feature {
	from := map[*Feature]*Feature{}
	var queue []*Feature
	reach := func(next, by *Feature) {
		if _, seen := from[next]; !seen && next != nil && (next == f || next.closure.has(f.index)) {
			from[next], queue = by, append(queue, next)
		}
	}
	for _, listed := range records(r.Record, "Features") {
		reach(r.table.featureOf[listed], nil)
	}
	for i := 0; i < len(queue) && queue[i] != f; i++ {
		for _, next := range queue[i].Implies {
			reach(next, queue[i])
		}
	}
	if len(queue) == 0 {
		return nil
	}
	var chain []*Feature
	for ; f != nil; f = from[f] {
		chain = append(chain, f)
	}
	slices.Reverse(chain)
	return chain
}

// ExplainFeature says how the row comes to have f: one note where it lists a
// feature, and one for each implication from there.
func (r *Row) ExplainFeature(f *Feature) []diag.Note {
	chain := r.Chain(f)
	if chain == nil {
		return nil
	}
	listed := notef(listedAt(r.table.recs, r.Record, "Features", chain[0].Record), "'%s' has the feature '%s'", r.Name, chain[0])
	return append([]diag.Note{listed}, r.table.implications(chain)...)
}

// implications returns a note for each link of a chain, but one for the middle of a long chain.
func (t *Table) implications(chain []*Feature) []diag.Note {
	const atEachEnd = 8
	if n := len(chain); n > 2*atEachEnd+2 {
		from, to := chain[atEachEnd], chain[n-1-atEachEnd]
		middle := notef(from.Record.Span(), "'%s' implies '%s', through %d other features", from, to, n-2*atEachEnd-2)
		return slices.Concat(t.implications(chain[:atEachEnd+1]), []diag.Note{middle}, t.implications(chain[n-1-atEachEnd:]))
	}
	var notes []diag.Note
	for i, f := range chain[1:] {
		notes = append(notes, notef(listedAt(t.recs, chain[i].Record, "Implies", f.Record), "'%s' implies '%s'", chain[i], f))
	}
	return notes
}

// A featureSet is a TableFeatureSet def.
type featureSet struct {
	goName, doc string
	members     bitset
}

func (b *builder) featureSets(t *Table, table *tgparse.Record, prefix string) {
	for _, r := range b.recs.DerivedFrom("TableFeatureSet") {
		if owner, _ := r.Value("Table").Record(); owner != table || !b.isNamed(r, "a feature set") {
			continue
		}
		if r.Value("Features").Kind() != tgparse.List || !t.hasFeatures {
			b.reportMissing(errorAt(r, "bad-option", "feature set '%s' needs a list called Features, and a table whose rows have one", r.Name()))
			continue
		}
		set := featureSet{doc: r.Doc(), members: newBitset(len(t.Features))}
		set.goName = b.declare(goName{name: beginWith(prefix, exportedOr("Features", r.Name())), what: "feature set", source: r.Name(), span: r.Span()})
		for _, member := range records(r, "Features") {
			if _, err := t.reference(member, &Type{Kind: FeatureRef}); err != nil {
				b.report(diag.Errorf(listedAt(b.recs, r, "Features", member), "bad-value", "%v", err))
			} else {
				set.members.add(t.featureOf[member].index)
			}
		}
		t.featureSets = append(t.featureSets, set)
	}
}
