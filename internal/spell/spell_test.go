package spell

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	names := slices.Values([]string{"Processor", "FeatureXNACK", "gfx901", "gfx900", "GPU", "name"})
	for name, want := range map[string]string{
		"Procesor": "Processor", "featurexnack": "FeatureXNACK", "naem": "name", "GPX": "GPU", "gfx90x": "gfx900", "Missing": "", "X": "",
	} {
		if got := Nearest(name, names); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
