package kfd

import (
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
)

// maxProperties is far above the one page that sysfs gives a file.
const maxProperties = 1 << 20

// properties are the "key value" lines of a node, link or memory. A value is read only when it
// is asked for, so that keys of later drivers can hold anything.
type properties struct {
	values map[string]string
	err    error // the last value that was no number
}

func readSmallFile(fsys fs.FS, file string) (string, error) {
	f, err := fsys.Open(file)
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxProperties+1))
	if err != nil {
		return "", err
	}
	if len(text) > maxProperties {
		return "", fmt.Errorf("%s is larger than %d bytes", file, maxProperties)
	}
	return strings.TrimPrefix(string(text), "\ufeff"), nil
}

func readProperties(fsys fs.FS, file string) (*properties, error) {
	text, err := readSmallFile(fsys, file)
	if err != nil {
		return nil, err
	}
	p := &properties{values: map[string]string{}}
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			p.values[words[0]] = strings.Join(words[1:], " ")
		}
	}
	return p, nil
}

func (p *properties) has(key string) bool {
	_, ok := p.values[key]
	return ok
}

// number returns the value of a key, or 0 if there is none.
func (p *properties) number(key string, bits int) uint64 {
	if !p.has(key) {
		return 0
	}
	n, err := strconv.ParseUint(p.values[key], 10, bits)
	if err != nil {
		p.err = fmt.Errorf("%s: got %q, want a decimal number of up to %d bits", key, p.values[key], bits)
		return 0
	}
	return n
}

func (p *properties) count(key string) int { return int(p.number(key, 31)) }

// numbers returns all the values that are numbers.
func (p *properties) numbers() map[string]uint64 {
	numbers := make(map[string]uint64, len(p.values))
	for key, value := range p.values {
		if n, err := strconv.ParseUint(value, 10, 64); err == nil {
			numbers[key] = n
		}
	}
	return numbers
}
