package survey

import (
	"regexp"
	"strings"
	"sync"
)

// Compilers put things into a kernel's name that change from one build to the next.

const openMPPrefix = "__omp_offloading_"

var (
	// Clang sets a static kernel apart by a hash of its file's path and flags. ThinLTO adds one of the module.
	hashSuffix = lazyPattern(`\.(intern|static|anon|llvm|__uniq)\.[0-9a-f]+`)
	// An OpenMP kernel has the device and inode of its source file, its function, and its line.
	openMPFile = lazyPattern(`^` + openMPPrefix + `[0-9a-f]+_[0-9a-f]+_`)
	openMPLine = lazyPattern(`_l[0-9]+(_[0-9]+)?(_debug__)?$`)
)

// lazyPattern spares the programs that never use a pattern from compiling it.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// withoutBuild returns a name without what differs between two builds of the same source.
func withoutBuild(name string) string {
	if strings.HasPrefix(name, openMPPrefix) {
		name = openMPFile().ReplaceAllLiteralString(name, openMPPrefix)
	}
	if strings.Contains(name, ".") {
		name = hashSuffix().ReplaceAllLiteralString(name, "")
	}
	return name
}

// withoutLine returns a name without the line of its source, which any edit above it moves.
func withoutLine(name string) string {
	if !strings.HasPrefix(name, openMPPrefix) {
		return name
	}
	return openMPLine().ReplaceAllLiteralString(name, "")
}
