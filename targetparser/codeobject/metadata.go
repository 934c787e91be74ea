package codeobject

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tinylib/msgp/msgp"
)

// A Kernel is one kernel's metadata and descriptor.
type Kernel struct {
	Name   string
	Symbol string // of the descriptor

	WaveSize             int
	MaxFlatWorkGroupSize int
	ReqdWorkGroupSize    *[3]int
	// WGPMode is the metadata's word, or the descriptor's where old compilers gave none.
	WGPMode bool

	VGPRs      int // with the AGPRs
	AGPRs      int
	SGPRs      int // with the reserved ones
	VGPRSpills int
	SGPRSpills int

	LDS              int // static bytes only; a launch can add more
	Scratch          int // bytes for each work-item
	UsesDynamicStack bool

	KernargSize  int
	KernargAlign int
	Args         []Arg // kernels of one object can share theirs

	Descriptor Descriptor
	// NoMetadata says that the kernel has only its descriptor, and that the figures above come from
	// there. Its arguments, spills and largest work-group are not known.
	NoMetadata bool

	hasMode bool // whether the metadata gave WGPMode
}

// An Arg is one argument of a kernel.
type Arg struct {
	Name         string // if the compiler recorded it
	Offset, Size int
	ValueKind    string // such as "by_value" or "hidden_block_count_x"
}

// ExplicitArgsSize returns the bytes of the arguments that the source declares.
// The implicit ones follow them.
func (k *Kernel) ExplicitArgsSize() int {
	size := 0
	for _, arg := range k.Args {
		if !strings.HasPrefix(arg.ValueKind, "hidden_") {
			size = max(size, arg.Offset+arg.Size)
		}
	}
	return size
}

// TakesDynamicLDS reports whether the metadata says that a launch adds LDS. Compilers say so of
// a local pointer in OpenCL. For HIP they do from version 5 on, in a kernel that has implicit
// arguments, as one does that reads blockDim. Of other kernels the file does not tell.
func (k *Kernel) TakesDynamicLDS() bool {
	return slices.ContainsFunc(k.Args, func(arg Arg) bool {
		return arg.ValueKind == "dynamic_shared_pointer" || arg.ValueKind == "hidden_dynamic_lds_size"
	})
}

// A decoder reads MessagePack value by value, and stops at the first error. It
// trusts no count: a list gets no more room than the bytes that are left could fill.
type decoder struct {
	rest []byte
	err  error

	words map[string]string // see word
	args  []Arg             // of the kernel being read, until their number is known

	// The latest list of arguments, and its bytes. The instances of a template mostly repeat it.
	lastArgs      []Arg
	lastArgsBytes []byte
}

// next reads one value with a function of msgp.
func next[T any](d *decoder, read func([]byte) (T, []byte, error)) (value T) {
	if d.err == nil {
		value, d.rest, d.err = read(d.rest)
	}
	return value
}

// eachKey calls read for each key of a map. It skips the value if read returns false.
func (d *decoder) eachKey(read func(key []byte) bool) {
	for n := next(d, msgp.ReadMapHeaderBytes); n > 0 && d.err == nil; n-- {
		key := next(d, msgp.ReadStringZC)
		if d.err != nil {
			return
		}
		if !read(key) {
			d.rest, d.err = msgp.Skip(d.rest)
		}
		if d.err != nil {
			d.err = fmt.Errorf("%.64q: %w", key, d.err)
		}
	}
}

func (d *decoder) eachElement(read func()) {
	for n := next(d, msgp.ReadArrayHeaderBytes); n > 0 && d.err == nil; n-- {
		read()
	}
}

func (d *decoder) require(ok bool, complaint string) {
	if !ok && d.err == nil {
		d.err = errors.New(complaint)
	}
}

func (d *decoder) text() string { return next(d, msgp.ReadStringBytes) }

// word is text for strings that repeat, and makes each only once.
func (d *decoder) word() string {
	b := next(d, msgp.ReadStringZC)
	s, ok := d.words[string(b)]
	if !ok {
		s = string(b)
		d.words[s] = s
	}
	return s
}

func (d *decoder) count() int {
	n := next(d, msgp.ReadUint64Bytes)
	d.require(n <= math.MaxUint32 && n <= math.MaxInt, "the number is too large")
	return int(n)
}

// flag reads a boolean, which compilers also write as a number.
func (d *decoder) flag() bool {
	if msgp.NextType(d.rest) == msgp.BoolType {
		return next(d, msgp.ReadBoolBytes)
	}
	return d.count() != 0
}

// counts reads a list that must fill dst exactly.
func (d *decoder) counts(dst []int) {
	d.require(int(next(d, msgp.ReadArrayHeaderBytes)) == len(dst), "the list has the wrong length")
	for i := range dst {
		dst[i] = d.count()
	}
}

// addMetadata reads one note. An object that was linked from parts has several.
func (o *Object) addMetadata(note []byte) error {
	d := &decoder{rest: note, words: map[string]string{}}
	d.eachKey(func(key []byte) bool {
		switch string(key) {
		case "amdhsa.version":
			d.counts(o.MetadataVersion[:])
		case "amdhsa.target":
			o.FullTarget = d.text()
		case "amdhsa.kernels":
			const usualSize = 256 // of a kernel's metadata, at the least
			claimed, _, _ := msgp.ReadArrayHeaderBytes(d.rest)
			o.Kernels = slices.Grow(o.Kernels, int(min(claimed, uint32(len(d.rest)/usualSize))))
			d.eachElement(func() { o.Kernels = append(o.Kernels, d.kernel()) })
		default:
			return false
		}
		return true
	})
	d.require(len(bytes.TrimRight(d.rest, "\x00")) == 0, "bytes are left over")
	if d.err != nil {
		return fmt.Errorf("corrupt metadata: %w", d.err)
	}
	return nil
}

func (d *decoder) kernel() (k Kernel) {
	d.eachKey(func(key []byte) bool {
		switch string(key) {
		case ".name":
			k.Name = d.text()
		case ".symbol":
			k.Symbol = d.text()
		case ".wavefront_size":
			k.WaveSize = d.count()
		case ".max_flat_workgroup_size":
			k.MaxFlatWorkGroupSize = d.count()
		case ".reqd_workgroup_size":
			k.ReqdWorkGroupSize = new([3]int)
			d.counts(k.ReqdWorkGroupSize[:])
		case ".workgroup_processor_mode":
			k.WGPMode, k.hasMode = d.flag(), true
		case ".vgpr_count":
			k.VGPRs = d.count()
		case ".agpr_count":
			k.AGPRs = d.count()
		case ".sgpr_count":
			k.SGPRs = d.count()
		case ".vgpr_spill_count":
			k.VGPRSpills = d.count()
		case ".sgpr_spill_count":
			k.SGPRSpills = d.count()
		case ".group_segment_fixed_size":
			k.LDS = d.count()
		case ".private_segment_fixed_size":
			k.Scratch = d.count()
		case ".uses_dynamic_stack":
			k.UsesDynamicStack = d.flag()
		case ".kernarg_segment_size":
			k.KernargSize = d.count()
		case ".kernarg_segment_align":
			k.KernargAlign = d.count()
		case ".args":
			k.Args = d.argList()
		default:
			return false
		}
		return true
	})
	d.require(k.Name != "" && k.Symbol != "", "a kernel has no .name or no .symbol")
	return k
}

func (d *decoder) argList() []Arg {
	if rest, same := bytes.CutPrefix(d.rest, d.lastArgsBytes); same && d.lastArgsBytes != nil {
		d.rest = rest
		return d.lastArgs
	}
	start := d.rest
	d.args = d.args[:0]
	d.eachElement(func() { d.args = append(d.args, d.arg()) })
	if d.err != nil {
		return nil
	}
	d.lastArgs, d.lastArgsBytes = slices.Clip(append([]Arg(nil), d.args...)), start[:len(start)-len(d.rest)]
	return d.lastArgs
}

func (d *decoder) arg() (a Arg) {
	d.eachKey(func(key []byte) bool {
		switch string(key) {
		case ".name":
			a.Name = d.text()
		case ".offset":
			a.Offset = d.count()
		case ".size":
			a.Size = d.count()
		case ".value_kind":
			a.ValueKind = d.word()
		default:
			return false
		}
		return true
	})
	d.require(a.ValueKind != "", "an argument has no .value_kind")
	return a
}
