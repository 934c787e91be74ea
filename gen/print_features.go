package gen

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// words is the number of words in a generated set of features.
func (t *Table) words() int { return t.namedFeatures/64 + 1 }

// setLiteral returns a set of features as Go, and the names in it.
func (t *Table) setLiteral(s bitset) (literal, names string) {
	words := t.words()
	mask := make(bitset, words)
	var list []byte
	for f := range t.featuresIn(s) {
		if f.number != 0 {
			mask.add(f.number)
			list = append(append(list, ' '), f.printable...)
		}
	}
	hex := make([]string, words)
	for i, word := range mask {
		hex[i] = "0x" + strconv.FormatUint(word, 16)
	}
	return t.api["FeatureSet"] + "{[" + strconv.Itoa(words) + "]uint64{" + strings.Join(hex, ", ") + "}}", string(list)
}

// appendSet appends a field for a set that is not empty, with its mask spelt out.
func (t *Table) appendSet(fields []line, key string, s bitset) []line {
	literal, names := t.setLiteral(s)
	if names == "" {
		return fields
	}
	return append(fields, line{left: key, right: literal + ", // has" + strings.TrimRightFunc(names, unicode.IsSpace)})
}

func (p *printer) features(t *Table) {
	p.print(`
// A $Feature is something that a processor has or lacks. Its number changes
// with the table, so store its name. The zero $Feature is none.
type $Feature uint16
`)
	constants := []line{{left: "_ " + t.api["Feature"] + " = iota"}}
	var names []string
	data := []byte("\t{},\n")
	for _, f := range t.Features {
		if f.number == 0 {
			continue
		}
		constants = append(constants, line{doc: comment("\t", cmp.Or(f.Record.Doc(), f.Description)), left: f.GoName})
		names = append(names, f.Name)
		fields := []line{{left: "name:", right: strconv.Quote(f.Name) + ","}}
		if f.Description != "" {
			fields = append(fields, line{left: "description:", right: strconv.Quote(f.Description) + ","})
		}
		data = p.appendElement(data, f.GoName, t.appendSet(fields, "implies:", f.closure))
	}
	p.constants("The features.", constants)
	p.printReady(featureTemplate)
	p.printReady(textTemplate, "k", "f", "Type", t.api["Feature"], "parse", t.api["ParseFeature"], "noun", "feature")
	p.parser(nameParser{
		goName: t.api["ParseFeature"], result: t.api["Feature"], doc: "$ParseFeature returns the feature that has exactly this name.",
		names: names, entry: p.names["features"] + "[int(i)+1]", constant: t.api["Feature"] + "(i) + 1",
	})
	p.printReady(featureSetTemplate)
	for _, set := range t.featureSets {
		literal, _ := t.setLiteral(set.members)
		p.doc(set.doc, "$name returns the set of features with that name.", "name", set.goName)
		p.print("func $name() $FeatureSet {\nreturn $set\n}\n", "name", set.goName, "set", literal)
	}
	p.array(p.names["features"], "struct {\nname, description string\nimplies "+t.api["FeatureSet"]+"\n}", data)
}

const featureTemplate = `
// Has reports whether the processor has f, by itself or because another feature implies it.
func (k $Kind) Has(f $Feature) bool {
	return f < $words*64 && k.row().features.words[f/64]>>(f%64)&1 != 0
}

// Features returns the processor's features, and all that they imply.
func (k $Kind) Features() $FeatureSet {
	return k.row().features
}

// $Features yields every feature.
func $Features() iter.Seq[$Feature] {
	return func(yield func($Feature) bool) {
		for f := $Feature(1); f < $Feature(len($features)) && yield(f); f++ {
		}
	}
}

// known returns f, or zero if it is no feature's number.
func (f $Feature) known() $Feature {
	if f >= $Feature(len($features)) {
		return 0
	}
	return f
}

// String returns the feature's name.
func (f $Feature) String() string {
	return $features[f.known()].name
}

// Description returns a line about the feature, for people to read.
func (f $Feature) Description() string {
	return $features[f.known()].description
}

// Implies returns the features that come with f, directly or through others.
func (f $Feature) Implies() $FeatureSet {
	return $features[f.known()].implies
}
`

const featureSetTemplate = `
// A $FeatureSet is a set of features. It is a value that == compares, and the zero one is empty.
type $FeatureSet struct {
	words [$words]uint64
}

// Has reports whether f is in s.
func (s $FeatureSet) Has(f $Feature) bool {
	return f < $words*64 && s.words[f/64]>>(f%64)&1 != 0
}

// With returns s and the given features, but not what they imply.
func (s $FeatureSet) With(features ...$Feature) $FeatureSet {
	for _, f := range features {
		if f.known() != 0 {
			s.words[f/64] |= 1 << (f % 64)
		}
	}
	return s
}

// Without returns s less the given features.
func (s $FeatureSet) Without(features ...$Feature) $FeatureSet {
	return s.Difference($FeatureSet{}.With(features...))
}

// Union returns the features that are in s or in t.
func (s $FeatureSet) Union(t $FeatureSet) $FeatureSet {
	for i := range s.words {
		s.words[i] |= t.words[i]
	}
	return s
}

// Difference returns the features that are in s and not in t.
func (s $FeatureSet) Difference(t $FeatureSet) $FeatureSet {
	for i := range s.words {
		s.words[i] &^= t.words[i]
	}
	return s
}

// Intersect returns the features that are in both s and t.
func (s $FeatureSet) Intersect(t $FeatureSet) $FeatureSet {
	return s.Difference(s.Difference(t))
}

// Len returns the number of features in s.
func (s $FeatureSet) Len() (n int) {
	for _, word := range s.words {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the features in s, in the order of their definitions.
func (s $FeatureSet) All() iter.Seq[$Feature] {
	return func(yield func($Feature) bool) {
		for i, word := range s.words {
			for ; word != 0; word &= word - 1 {
				if !yield($Feature(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// String returns the names of the features in s, with commas between.
func (s $FeatureSet) String() string {
	var names []string
	for f := range s.All() {
		names = append(names, f.String())
	}
	return strings.Join(names, ",")
}
`
