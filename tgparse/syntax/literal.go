package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// IntValue returns the value of a decimal, 0x or 0b number. One that fills all
// 64 bits reads as negative. The error wraps strconv.ErrSyntax or strconv.ErrRange.
func IntValue(text string) (int64, error) {
	base := 10
	switch {
	case len(text) == 1 && classes[text[0]]&isDigit != 0:
		return int64(text[0] - '0'), nil
	case strings.HasPrefix(text, "-"):
		return strconv.ParseInt(text, 10, 64)
	case strings.HasPrefix(text, "+"):
		text = text[1:]
	case strings.HasPrefix(text, "0x"):
		base, text = 16, text[2:]
	case strings.HasPrefix(text, "0b"):
		base, text = 2, text[2:]
	}
	n, err := strconv.ParseUint(text, base, 64)
	return int64(n), err
}

var escapes = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\t`, "\t", `\n`, "\n")

// StringValue returns the text that a quoted string stands for.
func StringValue(quoted string) string {
	text := quoted[1 : len(quoted)-1]
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	return escapes.Replace(text)
}

func lastBreak(text string) int { return strings.LastIndexAny(text, "\r\n") }

// DocComment returns the comment that stands directly above the declaration
// at offset start, without its markers. Only the first thing on a line has one.
func DocComment(text string, start int32) string {
	above := strings.TrimRight(text[:start], " \t")
	if !strings.HasSuffix(above, "\n") && !strings.HasSuffix(above, "\r") {
		return ""
	}
	above = above[:len(above)-1]
	var lines []string
	if block, ok := strings.CutSuffix(strings.TrimRight(above, " \t"), "*/"); ok {
		open := strings.LastIndex(block, "/*")
		if open >= 0 && strings.TrimSpace(block[lastBreak(block[:open])+1:open]) == "" {
			for line := range strings.Lines(strings.ReplaceAll(block[open+2:], "\r", "\n")) {
				lines = append(lines, strings.TrimSpace(strings.TrimLeft(line, " \t*")))
			}
			return strings.TrimSpace(strings.Join(lines, "\n"))
		}
	}
	for above != "" {
		cut := lastBreak(above)
		line, ok := strings.CutPrefix(strings.TrimSpace(above[cut+1:]), "//")
		if !ok || strings.HasPrefix(line, "===") || strings.HasPrefix(line, "---") { // a banner is nobody's doc
			break
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimPrefix(line, "/"), " "))
		above = above[:max(cut, 0)]
	}
	slices.Reverse(lines)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
