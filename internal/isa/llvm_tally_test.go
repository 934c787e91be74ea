package isa

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// hasMnemonicOf reports whether an instruction has the mnemonic of LLVM's reading. The
// records may be of another release than the disassembler, and lack its def.
func (d *decoder) hasMnemonicOf(in *Instruction, r reading) bool {
	word, _, _ := strings.Cut(r.Text, " ")
	def := d.records.Def(r.Def)
	if def == nil {
		return strings.HasPrefix(word, in.Mnemonic) || r.Def == "" && word+"16" == in.Mnemonic // an alias of C-SKY
	}
	theirs, _, _ := strings.Cut(mnemonicOf(def), "(")
	return r.Def == in.Name || theirs == in.Mnemonic || word == in.Mnemonic
}

// buildsAsLLVM reports whether the bytes that were built for a reading are right. The measure is LLVM's own
// encoding, which differs from what was read where that has stray bits, or a register that LLVM rounds down.
func (d *decoder) buildsAsLLVM(in *Instruction, r reading, built []byte) bool {
	if len(r.Encoded) != r.Size {
		return true // LLVM has none, or has taken a shorter form
	}
	if other, _ := d.decode(r.Encoded); other != in { // as for armeb, which LLVM writes in another order than it reads
		return bytes.Equal(built, r.Code[:r.Size])
	}
	return bytes.Equal(d.rebuild(in, r.Encoded), r.Encoded)
}

// A tally counts how decoders fare on the instructions that LLVM reads.
type tally struct {
	subtargets, total int
	counts            map[outcomeKind]int
	examples          map[example]*exampleCount
}

type outcomeKind string

const (
	wrong     outcomeKind = "another length or mnemonic"
	otherDef  outcomeKind = "another def of that mnemonic"
	refusal   outcomeKind = "refused"
	newer     outcomeKind = "of defs that the records lack"
	unbuilt   outcomeKind = "not built"
	misbuilt  outcomeKind = "built with other bytes"
	mostShown             = 8 // examples of each kind
)

// An example is one way in which a decoder differs from LLVM's.
type example struct {
	kind         outcomeKind
	ours, theirs string
}

type exampleCount struct {
	count int
	first string
}

func (all *tally) add(d *decoder, readings []reading) {
	if all.counts == nil {
		all.counts, all.examples = map[outcomeKind]int{}, map[example]*exampleCount{}
	}
	if len(readings) > 0 {
		all.subtargets++
	}
	for _, r := range readings {
		all.total++
		in, size := d.decode(r.Code)
		note := func(kind outcomeKind, ours string, built []byte) {
			all.counts[kind]++
			key := example{kind, ours, r.Def}
			if all.examples[key] == nil {
				all.examples[key] = &exampleCount{first: fmt.Sprintf("%v: %x is %q; ours has %d bytes %x",
					d.subtarget, r.Code[:r.Size], r.Text, size, built)}
			}
			all.examples[key].count++
		}
		switch {
		case in == nil && r.Def != "" && d.records.Def(r.Def) == nil:
			note(newer, "", nil)
			continue
		case in == nil:
			note(refusal, "", nil)
			continue
		case size != r.Size || !d.hasMnemonicOf(in, r):
			note(wrong, in.Name, nil)
			continue
		case in.Name != r.Def && d.records.Def(r.Def) != nil:
			note(otherDef, in.Name, nil)
		}
		if built := d.rebuild(in, r.Code[:size]); built == nil {
			note(unbuilt, in.Name, nil)
		} else if !d.buildsAsLLVM(in, r, built) {
			note(misbuilt, in.Name, built)
		}
	}
}

// check logs the tally, and fails if it has too many wrong results, or less than some share decodes.
func (all *tally) check(t *testing.T, leastDecoded float64) {
	t.Logf("%d instructions of %d subtargets", all.total, all.subtargets)
	keys := slices.SortedFunc(maps.Keys(all.examples), func(a, b example) int {
		return cmp.Or(all.examples[b].count-all.examples[a].count, cmp.Compare(a.theirs, b.theirs))
	})
	for _, kind := range slices.Sorted(maps.Keys(all.counts)) {
		t.Logf("%d %s", all.counts[kind], kind)
		ofKind := slices.DeleteFunc(slices.Clone(keys), func(key example) bool { return key.kind != kind })
		for _, key := range ofKind[:min(len(ofKind), mostShown)] {
			t.Logf("  %d %s as %q; %s", all.examples[key].count, key.theirs, key.ours, all.examples[key].first)
		}
	}
	if all.total == 0 {
		t.Error("there is no code")
	}
	if all.counts[wrong]*1000 > all.total {
		t.Error("more than one in a thousand has another length or mnemonic")
	}
	if float64(all.total-all.counts[refusal]) < leastDecoded*float64(all.total) {
		t.Errorf("less than %v%% decodes", 100*leastDecoded)
	}
	if all.counts[misbuilt] > 0 {
		t.Error("some are built with other bytes than LLVM's")
	}
}
