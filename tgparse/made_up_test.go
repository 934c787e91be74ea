package tgparse_test

import "testing"

func TestTextFromAMadeUpNameIsMarked(t *testing.T) {
	t.Parallel()
	for expression, want := range map[string]bool{
		`NAME`:                                       true,
		`"x" # NAME`:                                 true,
		`"" # NAME`:                                  true,
		`!toupper(NAME)`:                             true,
		`!substr(NAME, 10)`:                          true,
		`!subst("anonymous", "", NAME)`:              true,
		`!subst("x", NAME, "axb")`:                   true,
		`!interleave(["a", NAME], ",")`:              true,
		`!interleave(["a", "b"], NAME)`:              true,
		`!cast<string>(Leaf<>)`:                      true,
		`!repr([Leaf<>])`:                            true,
		`!repr([NAME])`:                              true,
		`!getdagname(!dag(named, [1], [NAME]), 0)`:   true,
		`"anonymous_0"`:                              false,
		`"anonymous_" # 0`:                           false,
		`!cast<string>(named)`:                       false,
		`!head(["a", NAME])`:                         false,
		`!subst("x", NAME, "ab")`:                    false,
		`!interleave(["a"], NAME)`:                   false,
		`!if(!eq(NAME, "anonymous_0"), "yes", "no")`: false,
	} {
		recs := mustLoadText(t, "class Leaf; def named; class C { string s = "+expression+"; } def : C;")
		if got := recs.DerivedFrom("C")[0].Value("s").IsMadeUp(); got != want {
			t.Errorf("%s: got %v, want %v", expression, got, want)
		}
	}
}

func TestMadeUpNamesOfRecords(t *testing.T) {
	t.Parallel()
	recs := mustLoadText(t, `class C<bit madeUp> { bit MadeUp = madeUp; }
		multiclass M<bit madeUp> { def _a : C<madeUp>; def : C<1>; }
		multiclass Outer { defm : M<1>; defm _b : M<0>; }
		defm : M<1>;
		defm anonymous_900 : M<0>;
		defm X : Outer;
		def anonymous_901 : C<0> { C instance = C<1>; }
		def !cast<string>(C<1>) # "_c" : C<1>;`)
	for _, r := range recs.DerivedFrom("C") {
		if want, _ := r.Value("MadeUp").Bool(); r.HasMadeUpName() != want {
			t.Errorf("%s: got %v, want %v", r.Name(), !want, want)
		}
	}
}
