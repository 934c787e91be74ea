package launch

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/targetparser/codeobject"
)

var filled = ImplicitArgs{
	BlockCount: [3]uint32{1, 2, 3}, GroupSize: [3]uint16{4, 5, 6}, Remainder: [3]uint16{7, 8, 9},
	GlobalOffset: [3]uint64{10, 11, 12 << 40}, GridDims: 13, PrintfBuffer: 14, HostcallBuffer: 15, MultigridSyncArg: 16,
	Heap: 17, DefaultQueue: 18, CompletionAction: 19, DynamicLDSSize: 20, PrivateBase: 21, SharedBase: 22, Queue: 23,
}

// Each hidden argument must be where clang's metadata says that it is.
func TestFillAgreesWithMetadata(t *testing.T) {
	objects, err := codeobject.Open("../codeobject/testdata/v6-gfx942.hsaco")
	if err != nil {
		t.Fatal(err)
	}
	k := objects[0].Kernels[2]
	k.Args = append(k.Args, // and those that this kernel does not list
		codeobject.Arg{Offset: 16 + 72, Size: 8, ValueKind: "hidden_printf_buffer"},
		codeobject.Arg{Offset: 16 + 120, Size: 4, ValueKind: "hidden_dynamic_lds_size"},
		codeobject.Arg{Offset: 16 + 192, Size: 4, ValueKind: "hidden_private_base"},
		codeobject.Arg{Offset: 16 + 196, Size: 4, ValueKind: "hidden_shared_base"})
	segment := make([]byte, k.KernargSize)
	filled.Fill(segment, k.ExplicitArgsSize())

	want := map[string]uint64{
		"block_count_x": 1, "block_count_y": 2, "block_count_z": 3, "group_size_x": 4, "group_size_y": 5, "group_size_z": 6,
		"remainder_x": 7, "remainder_y": 8, "remainder_z": 9, "global_offset_x": 10, "global_offset_y": 11, "global_offset_z": 12 << 40,
		"grid_dims": 13, "printf_buffer": 14, "hostcall_buffer": 15, "multigrid_sync_arg": 16, "heap_v1": 17, "default_queue": 18,
		"completion_action": 19, "dynamic_lds_size": 20, "private_base": 21, "shared_base": 22, "queue_ptr": 23,
	}
	for _, arg := range k.Args {
		var word [8]byte
		copy(word[:], segment[arg.Offset:][:arg.Size])
		if name := strings.TrimPrefix(arg.ValueKind, "hidden_"); binary.LittleEndian.Uint64(word[:]) == want[name] {
			delete(want, name)
		}
	}
	if len(want) > 0 || k.KernargSize != 16+ImplicitArgsSize {
		t.Errorf("in a segment of %d bytes, these are misplaced: %v", k.KernargSize, want)
	}
}

func TestFillShortBlock(t *testing.T) {
	const explicit, start, untouched = 12, 16, 0xee
	whole := bytes.Repeat([]byte{untouched}, start+ImplicitArgsSize)
	filled.Fill(whole, explicit)
	spans := map[int]int{0: 0, explicit: 0, start + 3: 0, start + 4: 4, start + 13: 12, start + 47: 24, start + 66: 66, len(whole): 208}
	for size := range len(whole) + 1 {
		memory := bytes.Repeat([]byte{untouched}, len(whole))
		n := filled.Fill(memory[:size], explicit)
		if want, ok := spans[size]; ok && n != want {
			t.Errorf("segment of %d: filled %d bytes, want %d", size, n, want)
		}
		if end := start + n; !bytes.Equal(memory[:end], whole[:end]) || bytes.Count(memory[end:], []byte{untouched}) != len(memory)-end || n > 0 && end > size {
			t.Errorf("segment of %d: got % x", size, memory)
		}
	}
	if filled.Fill(nil, 0) != 0 || filled.Fill(whole, -8) != 0 || !bytes.Equal(whole[:start], bytes.Repeat([]byte{untouched}, start)) {
		t.Error("Fill wrote outside the block")
	}
}

func TestGridDims(t *testing.T) {
	for _, c := range []struct {
		blocks  [3]uint32
		threads [3]uint16
		want    uint16
	}{
		{[3]uint32{9, 1, 1}, [3]uint16{64, 1, 1}, 1},
		{[3]uint32{1, 1, 1}, [3]uint16{8, 8, 1}, 2},
		{[3]uint32{1, 1, 2}, [3]uint16{64, 1, 1}, 3},
		{[3]uint32{1, 1, 1 << 31}, [3]uint16{1, 1, 2}, 3},
	} {
		if got := NewImplicitArgs(c.blocks, c.threads, 0).GridDims; got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
