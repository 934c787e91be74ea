package lsp

import (
	"strings"

	"github.com/tblgo/tblgo/tgparse/syntax"
)

// formatting returns an edit for each line that the formatter changes, so that
// the editor keeps its cursor, marks and line endings. Text with a syntax error gets none.
func (q *query) formatting() ([]textEdit, error) {
	file, edits := q.doc.file, []textEdit{}
	formatted, err := syntax.Format(file.Name, file.Text)
	if err != nil {
		return edits, nil // the diagnostics say why, and an error would interrupt every save
	}
	var start int32
	replace := func(end int32, text string) {
		if span := file.Span(start, end); span.Text() != text {
			edits = append(edits, textEdit{q.rangeOf(span), text})
		}
	}
	for line := range strings.Lines(formatted) {
		length := strings.IndexByte(file.Text[start:], '\n')
		if length < 0 { // the last line had no ending
			replace(int32(len(file.Text)), line)
			return edits, nil
		}
		replace(start+int32(length), strings.TrimSuffix(line, "\n"))
		start += int32(length) + 1
	}
	replace(int32(len(file.Text)), "")
	return edits, nil
}
