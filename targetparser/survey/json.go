package survey

import (
	"bufio"
	"bytes"
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
)

// The JSON of a survey has all that its code objects state, so it can stand for them later.

// An objectRecord is an object as JSON has it. Its own fields hide those of the same name in the Object.
type objectRecord struct {
	codeobject.Object
	File           string
	Below          string // the file's path from the directory that was named, if one was
	Type           string // in place of the number
	Device         *targetparser.Kind
	Loadable       bool
	WhyNotLoadable *string
	RefusedBy      []codeobject.Runtime
	Stripped       *bool               // the first release did not write it
	Kernels        []codeobject.Kernel `json:",omitzero"` // they are written one by one
}

type kernelRecord struct {
	*Kernel
	PaddedVGPRs *int // if the descriptor takes more than the metadata states
}

func (o *Object) record() objectRecord {
	r := objectRecord{
		Object: *o.Object, File: o.File, Below: o.below, Type: o.Type.String(),
		Loadable: true, RefusedBy: []codeobject.Runtime{}, Stripped: &o.Stripped,
	}
	if o.Device != targetparser.None {
		r.Device = &o.Device
	}
	if err := o.CheckLoadable(); err != nil {
		r.Loadable, r.WhyNotLoadable = false, new(err.Error())
	}
	for _, refusal := range o.Refusals() {
		r.RefusedBy = append(r.RefusedBy, refusal.By)
	}
	return r
}

func (k *Kernel) record() kernelRecord {
	if k.Takes.VGPRs > k.VGPRs {
		return kernelRecord{k, &k.Takes.VGPRs}
	}
	return kernelRecord{k, nil}
}

// WriteJSON writes a list of objects as they come, with a line for each kernel. [Survey.Baseline] reads it.
func WriteJSON(w io.Writer, objects iter.Seq[*Object]) error {
	var buffer bytes.Buffer
	opening, closing := "[\n  ", "[]\n"
	for o := range objects {
		buffer.Reset()
		buffer.WriteString(opening)
		if err := o.encode(&buffer); err != nil {
			return err
		}
		if _, err := w.Write(buffer.Bytes()); err != nil {
			return err
		}
		opening, closing = ",\n  ", "\n]\n"
	}
	_, err := io.WriteString(w, closing)
	return err
}

func (o *Object) encode(buffer *bytes.Buffer) error {
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("  ", "  ")
	if err := encoder.Encode(o.record()); err != nil {
		return err
	}
	buffer.Truncate(buffer.Len() - len("\n  }\n"))
	buffer.WriteString(",\n    \"Kernels\": [")
	encoder.SetIndent("", "")
	for i := range o.Kernels {
		if i > 0 {
			buffer.WriteByte(',')
		}
		buffer.WriteString("\n      ")
		if err := encoder.Encode(o.Kernels[i].record()); err != nil {
			return err
		}
		buffer.Truncate(buffer.Len() - len("\n"))
	}
	buffer.WriteString("\n    ]\n  }")
	return nil
}

// Baseline is Objects for what [WriteJSON] wrote in an earlier survey. The kernels are
// chosen and measured anew, by this survey's options. The name is for errors.
func (s *Survey) Baseline(name string, r io.Reader) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		s.read(name, func(yield func(bundle, error) bool) {
			if err := s.decodeBundles(r, func(b bundle) bool { return yield(b, nil) }); err != nil {
				yield(bundle{}, fmt.Errorf("%s: not the JSON of a list of code objects: %w", Printable(name), err))
			}
		}, yield)
	}
}

// decodeBundles puts the objects of each bundle together again.
func (s *Survey) decodeBundles(r io.Reader, yield func(bundle) bool) error {
	var current bundle
	for record, err := range decodeRecords(r) {
		if err != nil {
			return err
		}
		if s.skips(record.File) || record.Member != "" && s.skips(record.Member) {
			continue
		}
		if record.File != current.file || record.Bundle != current.Number {
			if current.Objects != nil && !yield(current) {
				return nil
			}
			current = bundle{file: record.File, below: record.Below}
			current.Number, current.Member = record.Bundle, record.Member
		}
		// An object was written once for each device that takes it.
		again := slices.ContainsFunc(current.Objects, func(o codeobject.Object) bool { return o.Flags == record.Flags })
		if record.Device == nil || !again {
			current.Objects = append(current.Objects, record.object())
		}
	}
	if current.Objects != nil {
		yield(current)
	}
	return nil
}

func (r objectRecord) object() codeobject.Object {
	o := r.Object
	o.Kernels = r.Kernels
	o.Stripped = slices.Contains(r.RefusedBy, codeobject.HIP)
	if r.Stripped != nil {
		o.Stripped = *r.Stripped
	}
	for kind := range elf.ET_CORE {
		if kind.String() == r.Type {
			o.Type = kind
		}
	}
	return o
}

// decodeRecords reads the list one object at a time. An error comes last.
func decodeRecords(r io.Reader) iter.Seq2[objectRecord, error] {
	return func(yield func(objectRecord, error) bool) {
		decoder, err := openList(r)
		for err == nil && decoder.More() {
			var record objectRecord
			record, err = decodeRecord(decoder)
			if err == nil && !yield(record, nil) {
				return
			}
		}
		if err == nil {
			err = closeList(decoder)
		}
		if err != nil {
			yield(objectRecord{}, err)
		}
	}
}

func openList(r io.Reader) (*json.Decoder, error) {
	text := bufio.NewReader(r)
	first, _, err := text.ReadRune()
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case err != nil:
		return nil, err
	case first == utf8.RuneError:
		return nil, errNotUTF8
	case string(first) != byteOrderMark:
		_ = text.UnreadRune() // one was just read
	}
	decoder := json.NewDecoder(text)
	token, err := decoder.Token()
	if err == nil && token != json.Delim('[') {
		err = fmt.Errorf("it begins with %v", token)
	}
	return decoder, err
}

func decodeRecord(decoder *json.Decoder) (record objectRecord, _ error) {
	err := decoder.Decode(&record)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field == "Kernels" {
		return record, errors.New("it is a summary, which lacks the kernels")
	}
	if err == nil && (record.Bundle == 0 || record.Kernels == nil) {
		err = errors.New("an object has no Bundle or no Kernels")
	}
	return record, err
}

func closeList(decoder *json.Decoder) error {
	if _, err := decoder.Token(); err != nil {
		return fmt.Errorf("it is cut short: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("something follows the list")
	}
	return nil
}
