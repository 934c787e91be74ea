package model

// A Thing identifies one part of a model by its names, so that it can be found in another model too.
type Thing struct {
	// Owner is the table, enum or struct that it is, or is in.
	Owner string
	Part  Part
	// Name is that of the row, column or other part. For a look-up it is its ID.
	Name string
}

// A Part is a kind of thing within a table, an enum or a struct.
type Part string

// The parts, each as the word for it. The zero Part is the whole table, enum or struct.
const (
	RowPart        Part = "row"
	ColumnPart     Part = "column"
	LookupPart     Part = "lookup"
	FeaturePart    Part = "feature"
	FeatureSetPart Part = "feature set"
	MemberPart     Part = "member"
)

// ID returns text that no other look-up of the table has.
func (l *Lookup) ID() string {
	if l.Name == "" {
		return "by " + l.Key[0].Name
	}
	return l.Name
}
