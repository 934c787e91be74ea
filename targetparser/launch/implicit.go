package launch

import "encoding/binary"

// ImplicitArgsSize is the size of the whole block in code object versions 5 and 6.
const ImplicitArgsSize = 256

// ImplicitArgs are the hidden arguments that follow a kernel's own, in code
// object versions 5 and 6. Arrays are indexed by x, y and z.
type ImplicitArgs struct {
	BlockCount   [3]uint32 // whole work-groups
	GroupSize    [3]uint16
	Remainder    [3]uint16 // work-items in a last, partial group
	GlobalOffset [3]uint64
	GridDims     uint16

	PrintfBuffer     uint64
	HostcallBuffer   uint64
	MultigridSyncArg uint64
	Heap             uint64
	DefaultQueue     uint64
	CompletionAction uint64
	DynamicLDSSize   uint32

	PrivateBase uint32 // read only before gfx9
	SharedBase  uint32 // read only before gfx9
	Queue       uint64
}

// NewImplicitArgs returns the arguments for a grid of blocks with that many threads each.
func NewImplicitArgs(blocks [3]uint32, threads [3]uint16, dynamicLDS uint32) ImplicitArgs {
	a := ImplicitArgs{BlockCount: blocks, GroupSize: threads, DynamicLDSSize: dynamicLDS, GridDims: 1}
	extent := func(axis int) uint64 { return uint64(blocks[axis]) * uint64(threads[axis]) }
	switch {
	case extent(2) > 1:
		a.GridDims = 3
	case extent(1) != 1:
		a.GridDims = 2
	}
	return a
}

// ImplicitArgsOffset returns where the block begins, after that many bytes of explicit arguments.
func ImplicitArgsOffset(explicitSize int) int { return (explicitSize + 7) &^ 7 }

// Fill writes the arguments into a kernel's argument segment, whose first
// explicitSize bytes are its own arguments. The length of the segment must be
// the kernel's kernarg_segment_size.
//
// A kernel can have no block, or only the start of one. Fill writes just the
// fields that fit whole, and returns how many bytes of the block they span.
func (a ImplicitArgs) Fill(segment []byte, explicitSize int) int {
	if explicitSize < 0 || explicitSize > len(segment) {
		return 0
	}
	block := segment[min(ImplicitArgsOffset(explicitSize), len(segment)):]
	end := 0
	put := func(offset, size int, value uint64) {
		if offset+size <= len(block) {
			var b [8]byte
			binary.LittleEndian.PutUint64(b[:], value)
			copy(block[offset:], b[:size])
			end = max(end, offset+size)
		}
	}
	for axis := range 3 {
		put(0+4*axis, 4, uint64(a.BlockCount[axis]))
		put(12+2*axis, 2, uint64(a.GroupSize[axis]))
		put(18+2*axis, 2, uint64(a.Remainder[axis]))
		put(40+8*axis, 8, a.GlobalOffset[axis])
	}
	put(64, 2, uint64(a.GridDims))
	put(72, 8, a.PrintfBuffer)
	put(80, 8, a.HostcallBuffer)
	put(88, 8, a.MultigridSyncArg)
	put(96, 8, a.Heap)
	put(104, 8, a.DefaultQueue)
	put(112, 8, a.CompletionAction)
	put(120, 4, uint64(a.DynamicLDSSize))
	put(192, 4, uint64(a.PrivateBase))
	put(196, 4, uint64(a.SharedBase))
	put(200, 8, a.Queue)
	return end
}
