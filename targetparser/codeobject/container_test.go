package codeobject

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"crypto/md5"
	"errors"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const fatTargets = "gfx90a:xnack+ gfx1100 gfx12-generic"

// samples gives the targets that each file was built for.
var samples = map[string]string{
	"v4-gfx906.hsaco":                 "gfx906",
	"v5-gfx1100.hsaco":                "gfx1100",
	"v5-gfx90a_sramecc+_xnack-.hsaco": "gfx90a:sramecc+:xnack-",
	"v6-gfx11-generic.hsaco":          "gfx11-generic",
	"v6-gfx1250.hsaco":                "gfx1250",
	"v6-gfx942.hsaco":                 "gfx942",
	"plain.hipfb":                     fatTargets,
	"compressed-v2.hipfb":             fatTargets,
	"compressed-v3.hipfb":             fatTargets,
	"host.o":                          fatTargets,
	"host-compressed.o":               fatTargets,
	"host-windows.obj":                fatTargets,
	"bsd.a":                           fatTargets,
	"gnu.a":                           fatTargets + " " + fatTargets,
	"offload.bin":                     "gfx1100 gfx942",
	"host-offload-32.o":               "gfx1100 gfx942",
}

func targets(objects []Object) string {
	var all []string
	for _, o := range objects {
		all = append(all, o.Target)
	}
	return strings.Join(all, " ")
}

func TestSamples(t *testing.T) {
	for name, want := range samples {
		objects, err := Open("testdata/" + name)
		if got := targets(objects); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
		for _, o := range objects {
			if k := o.Kernels; len(k) != 3 || k[1].Name != "reverse" || k[1].LDS != 16384 || k[2].ExplicitArgsSize() != 12 {
				t.Errorf("%s, %s: got the kernels %+v", name, o.Target, k)
			}
			if name[0] == 'v' && o.Version != int(name[1]-'0') {
				t.Errorf("%s: got version %d", name, o.Version)
			}
		}
	}
}

func TestPlaces(t *testing.T) {
	for name, want := range map[string]string{
		"gnu.a":       "1 a-member-with-a-long-name.o hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+, 2 host-windows.obj",
		"bsd.a":       "1 a-member-with-a-long-name.o hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+, 1 a-member-with-a-long-name.o",
		"offload.bin": "1  , 1 ",
	} {
		objects := parse(t, sample(t, name))
		first, last := objects[0], objects[len(objects)-1]
		if got := fmt.Sprintf("%d %s %s, %d %s", first.Bundle, first.Member, first.Entry, last.Bundle, last.Member); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func words(numbers ...uint64) (b []byte) {
	for _, n := range numbers {
		b = le.AppendUint64(b, n)
	}
	return b
}

// bundleOf returns a bundle whose entries name no processor, as OpenMP's need not.
func bundleOf(images ...[]byte) []byte {
	return bundleWith(slices.Repeat([]string{"openmp-amdgcn-amd-amdhsa"}, len(images)), images...)
}

func bundleWith(ids []string, images ...[]byte) []byte {
	b := append([]byte(bundleMagic), words(uint64(len(images)))...)
	offset := len(b) + len(images)*24 + len(strings.Join(ids, ""))
	for i, image := range images {
		b = slices.Concat(b, words(uint64(offset), uint64(len(image)), uint64(len(ids[i]))), []byte(ids[i]))
		offset += len(image)
	}
	return append(b, slices.Concat(images...)...)
}

// zlibBundle returns a compressed bundle of version 1 or 3.
func zlibBundle(t testing.TB, version byte, level int, data []byte) []byte {
	var payload bytes.Buffer
	z, err := zlib.NewWriterLevel(&payload, level)
	if err == nil {
		_, err = z.Write(data)
	}
	if err = errors.Join(err, z.Close()); err != nil {
		t.Fatal(err)
	}
	sizes := words(uint64(32+payload.Len()), uint64(len(data)))
	if version == 1 {
		sizes = le.AppendUint32(nil, uint32(len(data)))
	}
	sum := md5.Sum(data)
	return slices.Concat([]byte(compressedMagic), []byte{version, 0, 0, 0}, sizes, sum[:8], payload.Bytes())
}

// windowsProgram returns a program with one section.
func windowsProgram(name string, section []byte) []byte {
	const signature, sections, start = 0x40, 0x58, 0x80
	b := patched(make([]byte, start), 0, 'M', 'Z')
	b[0x3c] = signature
	copy(b[signature:], "PE\x00\x00\x64\x86\x01\x00")
	copy(b[sections:][:8], name)
	le.PutUint32(b[sections+16:], uint32(len(section)))
	le.PutUint32(b[sections+20:], start)
	return append(b, section...)
}

func TestContainers(t *testing.T) {
	a, b := sample(t, "v5-gfx1100.hsaco"), sample(t, "v6-gfx942.hsaco")
	padding := make([]byte, 200_000)
	v1 := zlibBundle(t, 1, zlib.DefaultCompression, bundleOf(a))
	entry := func(flags, offset, size int) []byte {
		return words(1|4<<16|uint64(flags)<<32, 0, 0, uint64(offset), uint64(size))
	}
	const images = 32 + 3*40
	offloadV2 := slices.Concat([]byte(offloadMagic+"\x02\x00\x00\x00"), words(uint64(images+len(a)+len(b)), 32, 3),
		entry(0, images, len(a)), entry(1, 1<<30, 9), entry(0, images+len(a), len(b)), a, b)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"bundles in a row":      {slices.Concat(bundleOf(a), padding, sample(t, "compressed-v3.hipfb"), bundleOf(b), padding), "gfx1100 " + fatTargets + " gfx942"},
		"version 1 in a row":    {slices.Concat(v1, padding, v1), "gfx1100 gfx1100"},
		"version 1, then plain": {slices.Concat(v1, padding[:4096-len(v1)], bundleOf(b)), "gfx1100 gfx942"},
		"a magic in a payload":  {zlibBundle(t, 3, zlib.NoCompression, bundleOf(a, []byte("; CCOB\x09 is only text here"), b)), "gfx1100 gfx942"},
		"bitcode and nothing":   {bundleOf([]byte("BC\xc0\xde\x00"), nil, b), "gfx942"},
		"offload binary 2":      {offloadV2, "gfx1100 gfx942"},
		"Windows program":       {windowsProgram(".hip_fatbin", slices.Concat(bundleOf(b), padding)), "gfx942"},
		"no GPU code":           {windowsProgram(".text", padding), ""},
		"R600":                  {sample(t, "cayman.o"), "cayman"},
	} {
		if objects, err := Parse(c.data); targets(objects) != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, targets(objects), err, c.want)
		}
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	for _, name := range []string{"v6-gfx942.hsaco", "plain.hipfb", "compressed-v2.hipfb", "compressed-v3.hipfb", "host-compressed.o"} {
		data := sample(t, name)
		for size := range data {
			if size%7 != 0 && size > 300 && size < len(data)-300 {
				continue
			}
			if _, err := Parse(data[:size]); err == nil {
				t.Fatalf("%s cut to %d of %d bytes gives no error", name, size, len(data))
			}
		}
	}
}

func TestCorruptFiles(t *testing.T) {
	object, compressed := sample(t, "v6-gfx942.hsaco"), sample(t, "compressed-v3.hipfb")
	replace := func(old, with string) []byte { return bytes.Replace(object, []byte(old), []byte(with), 1) }
	nested := object
	for range MaxNesting {
		nested = bundleOf(nested)
	}
	const repeats = 500
	header := 32 + repeats*25
	sameImage := func(image []byte) []byte {
		return slices.Concat([]byte(bundleMagic), words(repeats),
			bytes.Repeat(append(words(uint64(header), uint64(len(image)), 1), 'x'), repeats), image)
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":             {nil, ErrFormat.Error()},
		"text":              {sample(t, "kernels.hip"), ErrFormat.Error()},
		"entry count":       {patched(bundleOf(object), 24, words(1<<60)...), "entries"},
		"entry offset":      {patched(bundleOf(object), 32, words(1<<64-8)...), "cut short"},
		"entry ID":          {patched(bundleOf(object), 48, words(1<<40)...), "an ID of"},
		"entry magic":       {bundleOf(patched(object, 0, 'X')), "not a code object"},
		"after a bundle":    {append(bundleOf(object), "junk"...), "neither a bundle nor padding"},
		"nested":            {nested, "nested more than"},
		"one image, often":  {sameImage(object), "overlap"},
		"one stream, often": {sameImage(compressed), "overlap"},
		"above the limit":   {patched(compressed, 16, words(1<<40)...), "the limit is"},
		"above the ratio":   {patched(compressed, 16, words(1<<29)...), "1000 times"},
		"too large a size":  {patched(compressed, 16, words(60<<20)...), "got 27912 bytes"},
		"too small a size":  {patched(compressed, 16, words(100)...), "hash"},
		"hash":              {patched(compressed, 24, 0, 0), "hash"},
		"method":            {patched(compressed, 6, 9), "compression method 9"},
		"bundle version":    {patched(compressed, 4, 4), "version 4 is newer than supported"},
		"total size":        {patched(compressed, 8, words(0)...), "fewer than its header"},
		"compressed twice":  {zlibBundle(t, 3, 1, compressed), "inside another"},
		"offload size":      {patched(sample(t, "offload.bin"), 8, words(0)...), "0 bytes"},
		"section count":     {patched(object, 60, 0xff, 0xff), "ELF sections"},
		"kernel count":      {patched(object, bytes.Index(object, []byte("kernels\x93"))+7, 0xdd, 0xff, 0xff, 0xff, 0xff), "corrupt metadata"},
		"key count":         {replace("\x83\xaeamdhsa", "\x80\xaeamdhsa"), "left over"},
		"negative count":    {replace(".sgpr_spill_count\x00", ".sgpr_spill_count\xff"), ".sgpr_spill_count"},
		"no descriptor":     {replace("scale.kd", "scalf.kd"), `no symbol "scalf.kd"`},
	} {
		wantCheapRefusal(t, name, c.data, c.want)
	}
}

// wantCheapRefusal checks that Parse gives an error for data, and takes little memory to find it.
func wantCheapRefusal(t *testing.T, name string, data []byte, want string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Parse(data)
	runtime.ReadMemStats(&after)
	wantError(t, name, err, want)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 16<<20 {
		t.Errorf("%s: %d bytes were allocated for a file of %d", name, taken, len(data))
	}
}

// Fuzzing spends most of its time on the bytes that are never read. This changes
// only those that are, one at a time.
func TestEveryByteThatIsRead(t *testing.T) {
	for _, name := range []string{"capped-gfx900.o", "cayman.o", "v4-gfx906.hsaco", "kpack.o", "bitcode.o", "openmp-r.o"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := &recorder{data: sample(t, name), read: map[int]bool{}}
			if _, err := Read(r, int64(len(r.data))); err != nil {
				t.Fatal(err)
			}
			refused := 0
			for offset := range r.read {
				for _, flip := range []byte{0x01, 0xff} {
					r.data[offset] ^= flip
					if _, err := Parse(r.data); err != nil {
						refused++
					}
					r.data[offset] ^= flip
				}
			}
			if refused == 0 {
				t.Error("no change was refused")
			}
		})
	}
}

type recorder struct {
	data []byte
	read map[int]bool
}

func (r *recorder) ReadAt(p []byte, offset int64) (int, error) {
	for i := range p {
		r.read[int(offset)+i] = true
	}
	return copy(p, r.data[offset:]), nil
}

func FuzzParse(f *testing.F) {
	for _, name := range append(slices.Sorted(maps.Keys(samples)), "capped-gfx900.o", "cayman.o", "sections.o", "kpack.o", "spirv.hipfb") {
		f.Add(sample(f, name))
	}
	f.Add(windowsProgram(".hip_fatbin", zlibBundle(f, 1, 1, bundleOf(sample(f, "capped-gfx900.o")))))
	small := file{"k.o", sample(f, "cayman.o")}
	f.Add(zipOf(f, zip.Deflate, small, file{"k.tar", tarOf(f, small)}))
	f.Add(gzipped(f, tarOf(f, small, file{"data", append([]byte("some data"), small.data...)})))
	f.Fuzz(func(t *testing.T, data []byte) {
		objects, err := Parse(data)
		if err != nil && objects != nil {
			t.Errorf("got objects together with %v", err)
		}
		for _, o := range objects {
			if _, known := o.TargetID(); o.CheckLoadable() == nil && !known {
				t.Errorf("%+v is loadable", o)
			}
			for i := range o.Kernels {
				if r, err := o.Occupancy(&o.Kernels[i]); err == nil && r.Waves.Min < 1 {
					t.Errorf("got %+v", r)
				}
			}
		}
	})
}

func FuzzMetadata(f *testing.F) {
	data := sample(f, "capped-gfx900.o")
	start := bytes.Index(data, []byte("AMDGPU\x00"))
	f.Add(data[start+8:][:le.Uint32(data[start-8:])])
	f.Fuzz(func(t *testing.T, note []byte) {
		var o Object
		if err := o.addMetadata(note); err == nil && slices.ContainsFunc(o.Kernels, func(k Kernel) bool { return k.Name == "" || k.VGPRs < 0 }) {
			t.Errorf("got %+v", o.Kernels)
		}
	})
}

// describe gives each bundle's number, member, targets and other code.
func describe(bundles iter.Seq2[Bundle, error]) string {
	var words []string
	for b, err := range bundles {
		if err != nil {
			words = append(words, "error")
			continue
		}
		unread, _, _ := strings.Cut(b.Unread, " (")
		words = append(words, fmt.Sprint(b.Number, ":"), b.Member, targets(b.Objects), unread)
		words = append(words, b.Elsewhere...)
		if b.Bitcode {
			words = append(words, "bitcode")
		}
		if b.SPIRV {
			words = append(words, "SPIR-V")
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestBundles(t *testing.T) {
	offload := sample(t, "offload.bin")
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"clang -fopenmp -r":   {sample(t, "openmp-r.o"), "1: gfx90a gfx1100"},
		"a section for each":  {sample(t, "sections.o"), "1: gfx1100 bitcode"},
		"only bitcode":        {sample(t, "bitcode.o"), "1: bitcode"},
		"SPIR-V":              {sample(t, "spirv.hipfb"), "1: gfx1100 SPIR-V"},
		"kpack":               {sample(t, "kpack.o"), "1: ../.kpack/x_@GFXARCH@.kpack"},
		"a target again":      {slices.Concat(offload, offload), "1: gfx1100 gfx942 bitcode 2: gfx1100 gfx942 bitcode"},
		"one that is empty":   {slices.Concat(bundleOf(nil), sample(t, "plain.hipfb")), "2: " + fatTargets},
		"an error comes last": {slices.Concat(offload, offload[:40]), "error"},
		"after whole bundles": {slices.Concat(sample(t, "plain.hipfb"), bundleOf(offload)[:40]), "1: " + fatTargets + " error"},
	} {
		if got := describe(ReadBundles(bytes.NewReader(c.data), int64(len(c.data)))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestStoppingEarly(t *testing.T) {
	data := slices.Concat(sample(t, "plain.hipfb"), sample(t, "compressed-v3.hipfb"), sample(t, "plain.hipfb"))
	r := &recorder{data: data, read: map[int]bool{}}
	for _, err := range ReadBundles(r, int64(len(data))) {
		wantError(t, "the first bundle", err, "")
		break
	}
	if r.read[len(data)-1] {
		t.Error("the last bundle was read, though only the first was wanted")
	}
}
