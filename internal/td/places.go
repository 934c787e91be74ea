package td

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// FileOf returns the file of the statement that made r, which may be a defm far from its def.
func FileOf(r *tgparse.Record) *diag.File {
	if chain := r.Origin(); len(chain) > 0 {
		return chain[len(chain)-1].Span.File
	}
	return r.Span().File
}

// UsersPlace returns at if the user can edit it, and else r's own place.
func UsersPlace(at diag.Span, r *tgparse.Record) diag.Span {
	if at.IsValid() && !at.File.BuiltIn {
		return at
	}
	return r.Span()
}

// SetAt returns the place where r's field got its value, or r's own place.
func SetAt(r *tgparse.Record, field string) diag.Span {
	f, _ := r.Field(field)
	return UsersPlace(f.SetAt(), r)
}

// ElementAt is SetAt for one element of a list.
func ElementAt(r *tgparse.Record, field string, i int) diag.Span {
	f, _ := r.Field(field)
	return UsersPlace(f.ElementAt(i), r)
}

// ListedAt returns the place that put element in r's list field.
func ListedAt(r *tgparse.Record, field string, element *tgparse.Record) diag.Span {
	list := slices.Collect(r.Value(field).Elems())
	index := slices.IndexFunc(list, func(v tgparse.Value) bool {
		listed, _ := v.Record()
		return listed == element
	})
	return ElementAt(r, field, index)
}

// ErrorAt returns an error at a record, with notes on the loops and defms that made it.
func ErrorAt(r *tgparse.Record, code diag.Code, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(r.Span(), code, format, args...)
	d.Notes = slices.Clone(r.Origin())
	return d
}

// ErrorIn returns an error at the place where r's field got its value.
func ErrorIn(r *tgparse.Record, field string, code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.Errorf(SetAt(r, field), code, format, args...)
}

// WithOrigin adds to d the place of r, unless d shows that line, and the loops and defms that made r.
// called is the words for r.
func WithOrigin(d diag.Diagnostic, r *tgparse.Record, called string) diag.Diagnostic {
	if !isOnOneLine(r.Span(), d.Span) {
		d = d.WithNote(r.Span(), "%s is defined here", called)
	}
	d.Notes = append(d.Notes, r.Origin()...)
	return d
}

func isOnOneLine(s, t diag.Span) bool {
	if s.File == nil || s.File != t.File {
		return false
	}
	first, _ := s.File.Position(s.Start)
	second, _ := t.File.Position(t.Start)
	return first == second
}
