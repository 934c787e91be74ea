package model

import (
	"maps"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A def can hold only defs that come before it. So that rows can point forward and at each other, a
// column of strings with a TypeOf holds their names, which are checked once all rows are known.

// fromName returns the row or the member of typ that goes by a name.
func (b *builder) fromName(name string, typ *Type) (Value, *conversionError) {
	var err *conversionError
	if typ.Kind == RowRef {
		if row := typ.Table.Row(name); row != nil {
			return row.reference(), nil
		}
		err = cannotConvert("no row of table '%s' has that name", typ.Table.Name)
	} else {
		if m := typ.Enum.Member(name); m != nil {
			return m.reference(), nil
		}
		err = cannotConvert("no member of enum '%s' has that name", typ.Enum.Name)
	}
	err.code = diag.UnknownName
	err.mayFollowFromLoading = true
	err.cure = func(d diag.Diagnostic) diag.Diagnostic {
		if name == "" {
			return report.WithHint(d, "for no value, write ?")
		}
		if typ.Kind == RowRef && typ.Table.Flags && strings.Contains(name, FlagSeparator) {
			return report.WithHint(d, "for several flags, use a list, or define a row for the combination")
		}
		return report.Suggest(d, name, b.nameMeant(name, typ))
	}
	return Value{}, err
}

// nameMeant returns the name in typ that was most likely meant: that of the def which was named, or else a near one.
func (b *builder) nameMeant(name string, typ *Type) string {
	def := b.Records.Def(name)
	if typ.Kind == RowRef {
		if row := typ.Table.byRecord[def]; row != nil {
			return row.Name
		}
		return spell.Nearest(name, maps.Keys(typ.Table.byName))
	}
	if m := typ.Enum.memberOf[def]; m != nil {
		return m.Name
	}
	return spell.Nearest(name, maps.Keys(typ.Enum.byName))
}
