package survey

import (
	"errors"
	"fmt"
	"strings"
)

// A tally counts findings, and keeps the first few.
type tally struct {
	count int
	lines []string
}

const mostLines = 20

// add calls line only if the finding is kept.
func (t *tally) add(line func() string) {
	t.count++
	if t.count <= mostLines {
		t.lines = append(t.lines, line())
	}
}

// under returns the findings below a heading, or nil if there are none.
func (t *tally) under(heading string) error {
	if t.count == 0 {
		return nil
	}
	text := heading + ":\n  " + strings.Join(t.lines, "\n  ")
	if more := t.count - len(t.lines); more > 0 {
		text += fmt.Sprintf("\n  and %d more", more)
	}
	return errors.New(text)
}
