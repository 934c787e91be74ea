package golang

// A nameType is a generated type whose values are stored by their names.
type nameType struct {
	receiver, typ, noun string
	// parse is the function that reads what String gives.
	parse string
	// hasNone says that its zero is no value, and has the empty name.
	hasNone bool
	// declaresNumbers says that the input gives each value its number, which can then be stored too.
	declaresNumbers bool
	isUnsigned      bool
}

func (t nameType) pairs() []string {
	return []string{"v", t.receiver, "Type", t.typ, "parse", t.parse, "noun", t.noun}
}

// textMethods writes the methods through which the standard library's encoders store a value's name.
func (p *printer) textMethods(t nameType) {
	unknown, unparsed, accepts := "parsed, ok := $parse(name); !ok || parsed != $v", "!ok", ""
	if t.hasNone {
		unknown, unparsed = "parsed, _ := $parse(name); parsed != $v", "!ok && len(text) > 0"
		accepts = ", and empty text for the zero $Type"
	}
	p.printReady(`
// MarshalText returns the name of $v, or an error if it has none that would read back.
func ($v $Type) MarshalText() ([]byte, error) {
	name := $v.String()
	if `+unknown+` {
		return nil, $errors.New("no name for $noun number " + `+formatNumber("$v", t.isUnsigned)+`)
	}
	return []byte(name), nil
}

// UnmarshalText accepts what $parse does`+accepts+`.
func ($v *$Type) UnmarshalText(text []byte) error {
	parsed, ok := $parse(string(text))
	if `+unparsed+` {
		return $errors.New("unknown $noun " + $strconv.Quote(string(text)))
	}
	*$v = parsed
	return nil
}
`, t.pairs()...)
	if !t.declaresNumbers {
		p.printReady(gobTemplate, t.pairs()...)
	}
}

// Package gob does not look for MarshalText.
const gobTemplate = `
// GobEncode makes gob store what MarshalText gives, since numbers change with the table.
func ($v $Type) GobEncode() ([]byte, error) {
	return $v.MarshalText()
}

// GobDecode reads what GobEncode gave.
func ($v *$Type) GobDecode(text []byte) error {
	return $v.UnmarshalText(text)
}
`

// sqlMethods writes the methods through which package database/sql stores a value's name.
func (p *printer) sqlMethods(t nameType) {
	var doc, store, scan, reads string
	if t.hasNone {
		doc = " $None is NULL."
		store = "\n\tif $v == $None {\n\t\treturn nil, nil\n\t}"
		scan = "\n\tcase nil:\n\t\t*$v = $None\n\t\treturn nil"
	}
	if t.declaresNumbers { // which is what a database got before the table had this method
		scan = "\n\tcase int64:\n\t\tif int64($Type(name)) == name {\n\t\t\treturn $v.Scan($Type(name).String())\n\t\t}"
		reads = ", or the number"
	}
	p.printReady(`
// Value returns the name of $v, for a database to store.`+doc+`
func ($v $Type) Value() ($driver.Value, error) {`+store+`
	name, err := $v.MarshalText()
	if err != nil {
		return nil, err
	}
	return string(name), nil
}

// Scan reads what Value gave a database`+reads+`.
func ($v *$Type) Scan(stored any) error {
	switch name := stored.(type) {
	case string:
		return $v.UnmarshalText([]byte(name))
	case []byte:
		return $v.UnmarshalText(name)`+scan+`
	}
	return $errors.New("the stored $noun is not text")
}
`, t.pairs()...)
}
