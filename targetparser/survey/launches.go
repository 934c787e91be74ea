package survey

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// A Launch is how a kernel is started.
type Launch struct {
	WorkGroupSize occupancy.Range // the zero Range is whatever a kernel allows
	DynamicLDS    int             // bytes
}

// A KernelLaunch is the launch of those kernels whose name matches, mangled or demangled.
type KernelLaunch struct {
	Kernels *regexp.Regexp
	Launch
}

// A launch is three columns. The pattern comes last, since it can have spaces in it.
var launchLine = lazyPattern(`^(\S+)\s+(\S+)\s+(.+)$`)

// ParseLaunches reads a file that has a launch on each line: the work-group size, or
// "any"; the bytes of dynamic LDS; and a regular expression for the kernels.
//
//	# A comment.
//	256  16k  ^reverse$
//	any  0    gemm<64>
func ParseLaunches(text string) (launches []KernelLaunch, _ error) {
	if !utf8.ValidString(text) {
		return nil, errNotUTF8
	}
	for i, line := range strings.Split(strings.TrimPrefix(text, byteOrderMark), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		launch, err := parseLaunch(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		launches = append(launches, launch)
	}
	return launches, nil
}

const byteOrderMark = "\ufeff"

var errNotUTF8 = errors.New("the text is not UTF-8")

func parseLaunch(line string) (l KernelLaunch, err error) {
	columns := launchLine().FindStringSubmatch(line)
	if columns == nil {
		return l, fmt.Errorf("got %q, want a work-group size, dynamic LDS and a pattern, as in: 256 16k gemm", line)
	}
	size, lds, pattern := columns[1], columns[2], columns[3]
	if size != "any" {
		l.WorkGroupSize, err = occupancy.ParseWorkGroupSize(size)
		if err != nil {
			return l, err
		}
	}
	l.DynamicLDS, err = occupancy.ParseBytes(lds)
	if err != nil {
		return l, err
	}
	l.Kernels, err = regexp.Compile(pattern)
	return l, err
}
