package value

import "unsafe"

func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func text(data *byte, n int, flags uint32) Value {
	return Value{tag: uint32(String) | flags, len: int32(n), p: unsafe.Pointer(data)}
}

// String returns s as a value, without copying it. s may be any string, also a part of another value's Text.
func (a *Arena) String(s string) Value {
	a.LimitText(len(s))
	if data := unsafe.StringData(s); a.text.holds(data) {
		return text(data, len(s), scratch)
	}
	return text(unsafe.StringData(s), len(s), 0)
}

// Buffer returns an empty slice with room for n bytes, which Bytes takes without a copy.
func (a *Arena) Buffer(n int) []byte {
	a.LimitText(n)
	a.Spend(n / 8)
	return a.text.take(a, n)[:0]
}

// Bytes returns b as a String. It copies b, unless that came from Buffer.
func (a *Arena) Bytes(b []byte) Value {
	a.LimitText(len(b))
	a.Spend(len(b) / 8)
	return text(unsafe.SliceData(a.text.adopt(a, b)), len(b), scratch)
}

// Concat returns the Strings joined. That is code if one of them is, and likewise made up.
func (a *Arena) Concat(parts []Value) Value {
	size, flags := 0, uint32(0)
	for _, v := range parts {
		size, flags = size+int(v.len), flags|v.tag&(code|madeUp)
	}
	for _, v := range parts {
		if int(v.len) == size { // the others are empty
			v.tag |= flags
			return v
		}
	}
	a.LimitText(size)
	b, copied := a.text.extend(a, bytesOf(parts[0].Text()), size)
	a.Spend((size - len(b) + copied) / 8)
	for _, v := range parts[1:] {
		b = append(b, v.Text()...)
	}
	return text(unsafe.SliceData(b), len(b), flags|scratch)
}

// LimitText refuses a string of more than MaxText bytes.
func (a *Arena) LimitText(bytes int) {
	if bytes > MaxText {
		a.owner.Exceed("this string has more bytes", MaxText)
	}
}

// Text returns the text of a String, and "" for other kinds. It lasts as long as v does.
func (v Value) Text() string {
	if v.Kind() != String {
		return ""
	}
	return unsafe.String((*byte)(v.p), v.len)
}

// IsCode reports whether v is a String that was written as [{ }].
func (v Value) IsCode() bool { return v.has(code) }

// AsCode returns a String as code, or as a plain string.
func (v Value) AsCode(isCode bool) Value {
	v.tag &^= code
	if isCode && v.Kind() == String {
		v.tag |= code
	}
	return v
}

// IsMadeUp reports whether v is a String that was made from a name such as anonymous_7.
func (v Value) IsMadeUp() bool { return v.has(madeUp) }

// MadeUpIf returns a String, which is marked as made up if the condition holds.
func (v Value) MadeUpIf(condition bool) Value {
	if condition {
		v.tag |= madeUp
	}
	return v
}
