package codeobject

import "fmt"

type offloadHeader struct {
	Magic       [4]byte
	Version     uint32
	Size        uint64
	EntryOffset uint64
	Entries     uint64 // in version 1 this is the size of the one entry
}

type offloadEntry struct {
	ImageKind, Producer       uint16
	Flags                     uint32
	StringOffset, StringCount uint64
	ImageOffset, ImageSize    uint64
}

// An offloadRow groups offload binaries that follow one another into bundles,
// which the format does not do: a target that comes again begins the next.
type offloadRow struct {
	outside, inside place
	bundle          int             // the number of the bundle that targets is for
	targets         map[string]bool // that it has
}

func (r *offloadRow) place(w *walker, target string) place {
	if r.targets == nil || r.targets[target] || r.bundle != w.current.Number {
		r.inside = w.enterBundle(r.outside)
		r.bundle, r.targets = w.current.Number, map[string]bool{}
	}
	r.targets[target] = target != ""
	return r.inside
}

// offloadBinary reads the offload binary at the start of s, and returns its size.
func (w *walker) offloadBinary(s span, row *offloadRow) (uint64, error) {
	const headerSize, newestVersion, noImage = 32, 2, 1
	h, err := readRecord[offloadHeader](s, "the offload binary's header", le, 0)
	switch {
	case err != nil:
		return 0, err
	case h.Version > newestVersion:
		return 0, newerError("offload binary", int(h.Version), newestVersion)
	case h.Version == 0 || h.Size < headerSize:
		return 0, fmt.Errorf("corrupt: an offload binary has version %d and %d bytes", h.Version, h.Size)
	case h.Version == 1:
		h.Entries = 1
	}
	s, err = s.sub("the offload binary", 0, h.Size)
	if err != nil {
		return 0, err
	}
	entries, err := readTable[offloadEntry](s, "the offload binary's table", le, h.EntryOffset, h.Entries)
	if err != nil {
		return 0, err
	}
	for i, e := range entries {
		if e.ImageSize == 0 || h.Version > 1 && e.Flags&noImage != 0 {
			continue
		}
		target, err := e.target(s, h.Version)
		if err == nil {
			err = w.image(s, e.ImageOffset, e.ImageSize, target, row.place(w, target))
		}
		if err != nil {
			return 0, fmt.Errorf("offload binary entry %d: %w", i, err)
		}
	}
	return h.Size, nil
}

// target returns the entry's triple and processor, as far as its strings give them.
func (e offloadEntry) target(s span, version uint32) (string, error) {
	const longestKey, longestValue = 8, 128 // of those that are wanted
	stride := uint64(16)                    // the offsets of a key and a value
	if version > 1 {
		stride += 8 // and the value's size
	}
	values := map[string]string{}
	for i := range e.StringCount {
		at, err := readRecord[[2]uint64](s, "its strings", le, e.StringOffset+i*stride)
		if err != nil {
			return "", err
		}
		key, err := s.from(at[0]).head(longestKey)
		if err != nil {
			return "", err
		}
		value, err := s.from(at[1]).head(longestValue)
		if err != nil {
			return "", err
		}
		values[cString(key)] = cString(value)
	}
	return values["triple"] + values["arch"], nil
}
