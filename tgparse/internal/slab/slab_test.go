package slab_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

func TestListGrowsWithoutMoving(t *testing.T) {
	t.Parallel()
	var list slab.List[int]
	list.Append(-1)
	first := list.At(0)
	want := []int{-1}
	for i := range 1000 {
		list.Append(i)
		want = append(want, i)
	}
	list.Extend(1000)
	want = append(want, make([]int, 1000)...)

	if got := slices.Collect(list.All()); !slices.Equal(got, want) || list.Len() != len(want) {
		t.Errorf("got the %d elements %v, want %v", list.Len(), got, want)
	}
	if list.At(0) != first {
		t.Error("the first element has moved")
	}
}

func TestTextKeepsEachString(t *testing.T) {
	t.Parallel()
	var text slab.Text
	var got, want []string
	for i, length := range []int{0, 1, 63, 1, 200, 5, 100_000, 7, 0, 65_536, 3} {
		written := strings.Repeat(string(rune('a'+i)), length)
		buffer := []byte(written)
		got = append(got, text.Keep(buffer))
		want = append(want, written)
		clear(buffer)
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("string %d has changed", i)
		}
	}
}
