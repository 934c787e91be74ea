package survey

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	tp "github.com/tblgo/tblgo/targetparser"
)

func written(t testing.TB, options Options, paths ...string) string {
	var text strings.Builder
	if err := WriteJSON(&text, New(options).Objects(paths...)); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// Whatever the options of the later survey, a baseline gives what the files would.
func TestBaselineStandsForItsFiles(t *testing.T) {
	onGFX11 := Options{Devices: []Device{{Target: tp.GFX1100.TargetID()}, {Target: tp.GFX1102.TargetID()}}}
	launched := Options{Launch: Launch{DynamicLDS: 4096}}
	for _, c := range [][2]Options{{{}, {}}, {{}, onGFX11}, {onGFX11, onGFX11}, {launched, {}}, {{}, launched}} {
		baseline := byteOrderMark + strings.ReplaceAll(written(t, c[0], samples), "\n", "\r\n")
		var got strings.Builder
		if err := WriteJSON(&got, New(c[1]).Baseline("baseline", strings.NewReader(baseline))); err != nil {
			t.Fatal(err)
		}
		if want := written(t, c[1], samples); got.String() != want || len(want) < 10_000 {
			t.Errorf("%+v: %s", c, cmp.Diff(want, got.String()))
		}
	}
}

func TestBadBaselines(t *testing.T) {
	good := written(t, Options{}, samples+"spills-16.hsaco")
	for text, want := range map[string]string{
		"":                                "it is empty",
		"[]":                              "holds no AMD GPU code objects",
		"\xff\xfe[\x00":                   "not UTF-8",
		`{"Worse": 0}`:                    "it begins with {",
		`[{"Name": "a", "Kernels": 3}]`:   "it is a summary",
		`[{"Name": "gfx90a"}]`:            "no Bundle or no Kernels",
		strings.TrimSuffix(good, "\n]\n"): "cut short",
		good[:len(good)/2]:                "unexpected EOF",
		good + good:                       "something follows the list",
	} {
		s := New(Options{})
		Collect(s.Baseline("b.json", strings.NewReader(text)))
		if err := s.Err(); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "b.json") {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzBaseline(f *testing.F) {
	f.Add([]byte(written(f, Options{}, samples+"spills-16.hsaco")))
	f.Fuzz(func(t *testing.T, text []byte) {
		groups := Collect(New(Options{Limits: Limits{MinWaves: 1}}).Baseline("b", bytes.NewReader(text)))
		if changes := Compare(groups, groups).Changes; changes != nil {
			t.Errorf("it differs from itself: %+v", changes)
		}
	})
}
