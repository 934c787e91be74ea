package main

import (
	"encoding/binary"
	"hash/maphash"
	"strings"
)

// The two tools may number their anonymous records differently, so those are
// matched by content. Content includes the anonymous records that a record
// names, which may name it in turn. So each record first gets a fingerprint of
// its text without the numbers, and then takes in the fingerprints of those that
// it names, round by round, until a round tells no more records apart.

const anonymous = "anonymous_"

// cutNumber finds the first anonymous_N in text, and returns the bounds of N.
func cutNumber(text string) (start, end int, found bool) {
	for {
		i := strings.Index(text[end:], anonymous)
		if i < 0 {
			return 0, 0, false
		}
		start = end + i + len(anonymous)
		end = len(text) - len(strings.TrimLeft(text[start:], "0123456789"))
		if end > start {
			return start, end, true
		}
	}
}

func isNumbered(name string) bool {
	_, _, found := cutNumber(name)
	return found
}

func isWordRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// unnumber returns text without the N of any anonymous_N, and the words that held one.
func unnumber(text string) (plain string, words []string) {
	var b strings.Builder
	for done := 0; ; {
		start, end, found := cutNumber(text[done:])
		if !found {
			return b.String() + text[done:], words
		}
		start, end = done+start, done+end
		b.WriteString(text[done:start])
		before, after := strings.TrimRightFunc(text[:start], isWordRune), strings.TrimLeftFunc(text[end:], isWordRune)
		words, done = append(words, text[len(before):len(text)-len(after)]), end
	}
}

// fingerprints holds those of one dump's numbered records, by name.
type fingerprints map[string]uint64

var seed = maphash.MakeSeed()

// An outline is a text as far as numbering cannot change it, and the numbered words in it.
type outline struct {
	hash  uint64
	words []string
}

func outlineOf(text string) outline {
	plain, words := unnumber(text)
	return outline{maphash.String(seed, plain), words}
}

// of returns the fingerprint of a text. A word that names no record adds nothing of its own.
func (f fingerprints) of(o outline) uint64 {
	data := binary.LittleEndian.AppendUint64(nil, o.hash)
	for _, word := range o.words {
		data = binary.LittleEndian.AppendUint64(data, f[word])
	}
	return maphash.Bytes(seed, data)
}

// fingerprint gives equal fingerprints to the numbered records of two dumps that have equal content.
func fingerprint(dumps [2]dump) (prints [2]fingerprints) {
	var outlines [2]map[string]outline
	for side, records := range dumps {
		outlines[side] = map[string]outline{}
		for name, body := range records {
			if isNumbered(name) {
				plainName, _ := unnumber(name)
				outlines[side][name] = outlineOf(plainName + " " + body)
			}
		}
	}
	for told := 0; ; {
		distinct := map[uint64]bool{}
		for side, before := range prints {
			prints[side] = fingerprints{}
			for name, o := range outlines[side] {
				prints[side][name] = before.of(o)
				distinct[prints[side][name]] = true
			}
		}
		if len(distinct) == told {
			return prints
		}
		told = len(distinct)
	}
}
