package machinecode

import (
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	runLine      = regexp.MustCompile(`RUN:.*llvm-mc[^|\n]*`)
	runOption    = regexp.MustCompile(`\s--?(triple|arch|mcpu|mattr)[= ]+["']?([\w.,+-]+)`)
	inputLine    = regexp.MustCompile(`(?m)^[ \t\[]*((?:0x[0-9a-fA-F]{1,2}[ \t,]*)+)(?:[\]#;/\r]|$)`)
	listingLine  = regexp.MustCompile(`CHECK[\w-]*: +((?:[0-9a-f]{2} ){2,})`)
	encodingNote = regexp.MustCompile(`encoding: \[((?:0x[0-9a-f]{2},?)+)\]`)
)

// TestedCode returns the bytes in the back end's part of llvm/test/MC: those that a
// test disassembles, and those that it expects. Each counts for every subtarget
// that its file runs llvm-mc with. The result has no repeats.
func (b Backend) TestedCode(llvm string) (map[Subtarget][][]byte, error) {
	code := map[Subtarget][][]byte{}
	read := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil // a back end need not have both kinds of test
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var lines [][]byte
		for _, pattern := range []*regexp.Regexp{inputLine, encodingNote} {
			for _, m := range pattern.FindAllSubmatch(text, -1) {
				lines = append(lines, ParseBytes(string(m[1])))
			}
		}
		for _, m := range listingLine.FindAllSubmatch(text, -1) {
			line, _ := hex.DecodeString(strings.ReplaceAll(string(m[1]), " ", ""))
			lines = append(lines, line)
		}
		if len(lines) > 0 {
			for _, subtarget := range subtargetsOf(string(text)) {
				code[subtarget] = append(code[subtarget], lines...)
			}
		}
		return nil
	}
	for _, dir := range []string{b.Dir, filepath.Join("Disassembler", b.Dir)} {
		if err := filepath.WalkDir(filepath.Join(llvm, "test", "MC", dir), read); err != nil {
			return nil, err
		}
	}
	for subtarget, lines := range code {
		slices.SortFunc(lines, slices.Compare)
		code[subtarget] = slices.CompactFunc(lines, slices.Equal)
	}
	return code, nil
}

// subtargetsOf returns those in the RUN lines of a test.
func subtargetsOf(test string) []Subtarget {
	test = regexp.MustCompile(`\\\n.*RUN:`).ReplaceAllString(test[:min(len(test), 1<<14)], " ")
	var all []Subtarget
	for _, line := range runLine.FindAllString(test, -1) {
		var s Subtarget
		for _, m := range runOption.FindAllStringSubmatch(line, -1) {
			switch option, value := m[1], m[2]; option {
			case "triple", "arch":
				s.Triple, _, _ = strings.Cut(value, "-")
			case "mcpu":
				s.CPU = value
			case "mattr":
				s.Features = strings.Trim(s.Features+","+value, ",")
			}
		}
		if s.Triple != "" && !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

// ParseBytes reads a list as llvm-mc writes it. A bit that a relocation is to fill in, shown as a letter, is 0.
func ParseBytes(list string) []byte {
	var code []byte
	for _, text := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", \t", r) }) {
		text, _, _ = strings.Cut(text, "'")
		if strings.HasPrefix(text, "0b") {
			text = strings.NewReplacer("A", "0", "B", "0", "C", "0").Replace(text)
		}
		n, _ := strconv.ParseUint(text, 0, 8)
		code = append(code, byte(n))
	}
	return code
}
