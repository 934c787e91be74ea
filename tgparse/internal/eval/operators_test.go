package eval

import (
	"maps"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

func trim(m *machine, _ *expr, args []Value) Value {
	return m.String(strings.TrimSpace(args[0].Text()))
}

// TestAnOperatorIsOneEntryAndOneFunction adds !trim, as docs/development.md says to.
func TestAnOperatorIsOneEntryAndOneFunction(t *testing.T) {
	defer func(before []*operator) { operators = before }(operators)
	operators = append([]*operator{{name: "!trim", takes: operands{aString}, gives: stringType, apply: trim}}, operators...)
	operators[0].enroll()
	value.Poison = true

	p, _ := Load(t.Context(), func() (*diag.File, syntax.Config) {
		return diag.NewFile("a.td", `class C<string s> { string t = !trim(" " # s # " "); string u; field string v = !trim(u); }
			def A : C<"first">;
			def B : C<"second"> { string a = A.t; int n = !size(!trim(1)); }`), syntax.Config{}
	}, Options{})
	for _, tc := range [][3]string{{"A", "t", `"first"`}, {"B", "t", `"second"`}, {"B", "a", `"first"`}, {"A", "v", "!trim(u)"}} {
		if _, v := p.Def(tc[0]).Field(tc[1]); string(p.AppendValue(nil, v)) != tc[2] {
			t.Errorf("%s.%s is %s, want %s", tc[0], tc[1], p.AppendValue(nil, v), tc[2])
		}
	}
	if len(p.Diagnostics) != 1 || p.Diagnostics[0].Message != "got the int 1, want a string" {
		t.Errorf("got %v, want one error for the int", p.Diagnostics)
	}
	if usage := maps.Collect(Usages)["!trim"]; usage != "!trim(string)" {
		t.Errorf("its usage is %q", usage)
	}
}
