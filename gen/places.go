package gen

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// setAt returns the place where r's field got its value, or r's own place.
func setAt(r *tgparse.Record, field string) diag.Span {
	if f, ok := r.Field(field); ok {
		if at := f.SetAt(); at.IsValid() && !at.File.BuiltIn {
			return at
		}
	}
	return r.Span()
}

// stringAt narrows a place to the string literal s, if it holds one.
func stringAt(place diag.Span, s string) diag.Span {
	if i := strings.Index(place.Text(), `"`+s+`"`); i >= 0 {
		return place.File.Span(place.Start+int32(i), place.Start+int32(i+len(s)+2))
	}
	return place
}

// listedAt returns the place that put element in r's list field.
//
// A value knows the expression that gave it, but a list's elements do not. So
// this looks for the element's name where a reader would: in the expressions
// that set the field, in the arguments that r and its classes pass up, and in
// the lists of earlier defs that those mention. Failing that, the place is r.
func listedAt(recs *tgparse.Records, r *tgparse.Record, field string, element *tgparse.Record) diag.Span {
	var places []diag.Span
	if f, ok := r.Field(field); ok {
		for _, step := range slices.Backward(f.History()) {
			places = append(places, step.Span)
		}
	}
	places = append(places, header(r.Span()))
	for _, class := range slices.Backward(r.Superclasses()) {
		places = append(places, header(class.Span()))
	}
	for _, place := range places {
		for word := range words(place) {
			if word.Text() == element.Name() && word != element.Span() {
				return word
			}
			name, otherField, _ := strings.Cut(word.Text(), ".")
			if other := recs.Def(name); other != nil && other.Span().Compare(r.Span()) < 0 &&
				slices.Contains(records(other, otherField), element) {
				return listedAt(recs, other, otherField, element)
			}
		}
	}
	return r.Span()
}

// header widens the name of a def or class up to its body.
func header(name diag.Span) diag.Span {
	if name.IsValid() {
		name.End += int32(max(strings.IndexAny(name.File.Text[name.End:], "{;"), 0))
	}
	return name
}

// words yields each name, or chain of names such as A.B, outside strings and comments.
func words(place diag.Span) iter.Seq[diag.Span] {
	return func(yield func(diag.Span) bool) {
		for _, at := range wordPattern().FindAllStringSubmatchIndex(place.Text(), -1) {
			if at[2] >= 0 && !yield(place.File.Span(place.Start+int32(at[2]), place.Start+int32(at[3]))) {
				return
			}
		}
	}
}

var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\])*"|([\w.]+)`)
})
