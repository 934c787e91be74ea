package golang

// A named is a constant, and a name that stands for it.
type named struct{ name, constant string }

// Comparing words takes half the time of comparing strings, which branches on their length.
const (
	parserTemplate = `func $parse(name string) ($result, bool) {
	a, b := $keyWords(name)
	$find
	if e := &$names[i]; e.a == a && e.b == b && len(e.name) == len(name) && (len(name) <= 16 || e.name == name) {
		return e.value, true
	}
	return 0, false
}
`
	parserHash = `h := $keyPacked($seed, a, b, len(name))
	if len(name) > 16 {
		h = $keyText($seed, name)
	}`
)

// parser writes the function from each of some distinct names to its constant, which is of the type result.
func (p *printer) parser(function, result, doc string, names []named) {
	pairs := []string{"parse", function, "result", result, "names", private(function, "names")}
	if len(names) == 0 {
		p.documented("", doc, "func $parse(name string) ($result, bool) {\n\treturn 0, false\n}\n", pairs...)
		return
	}
	find, declare := p.statements(search{
		owner: function, keys: len(names), code: parserHash, answer: func(i int) int { return i },
		hash: func(seed uint64, i int) uint64 { return keyText(seed, names[i].name) },
	})
	p.documented("", doc, parserTemplate, append(pairs, "find", find)...)
	declare()
	table := p.topBlock(p.expand(`
var $names = [...]struct {
	value $result
	name  string
	a, b  uint64
}{
`, pairs...))
	for _, n := range names {
		a, b := keyWords(n.name)
		table.add("\t{", n.constant, ", ", quote(n.name))
		table.add(", ", hex(a), ", ", hex(b), "},\n")
	}
	table.add("}\n")
}
