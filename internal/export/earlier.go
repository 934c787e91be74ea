package export

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"
)

// noticeLine returns the first line of text that says DO NOT EDIT, and its number. It is nil if there is none near the top.
func noticeLine(text []byte) (line []byte, number int) {
	const most = 100 // room for a licence
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\uFEFF"))) {
		if number++; number > most {
			break
		}
		if bytes.Contains(line, []byte("DO NOT EDIT")) {
			return bytes.TrimSpace(line), number
		}
	}
	return nil, 0
}

// IsEarlier reports whether a file that begins with head is an earlier form of the output text.
//
// If text has a notice, the file must have the same, and not so much further down that it
// may be quoting it. A template may write none. Then text must still have nine in ten of
// the file's words, numbers aside, so that next to nothing is lost even if a person wrote it.
func IsEarlier(head, text []byte) bool {
	line, number := noticeLine(text)
	if line != nil {
		const slack = 2 // for the marks of a merge conflict
		old, oldNumber := noticeLine(head)
		return bytes.Equal(old, line) && oldNumber <= number+slack
	}
	before, now := wordsOf(head), wordsOf(text)
	lost := 0
	for word := range before {
		if !now[word] {
			lost++
		}
	}
	return 10*lost <= len(before) && (len(before) > 0 || len(now) == 0)
}

func wordsOf(text []byte) map[string]bool {
	words := map[string]bool{}
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !unicode.IsDigit(rune(word[0])) && !words[string(word)] {
			words[string(word)] = true
		}
	}
	return words
}

// IsEarlierCSV reports whether a file that begins with head was written as text now is. CSV has no place
// for a notice, so this goes by the first line: it has our quotes, and at least half of its headings are still there.
func IsEarlierCSV(head, text []byte) bool {
	headings := func(text []byte) [][]byte {
		line := regexp.MustCompile(`\A("\w+"(?:,"\w+")*)\r?\n`).FindSubmatch(text)
		if line == nil {
			return nil
		}
		return bytes.Split(line[1], []byte(","))
	}
	before, now := headings(head), headings(text)
	kept := 0
	for _, heading := range before {
		if slices.ContainsFunc(now, func(h []byte) bool { return bytes.Equal(h, heading) }) {
			kept++
		}
	}
	return kept > 0 && 2*kept >= len(before)
}
