package lsp

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
)

// A Root is a file that is evaluated as a whole, with the flags that it needs.
type Root struct {
	File        string   `json:"file"`
	IncludeDirs []string `json:"includeDirs"`
	Defines     []string `json:"defines"`
	Tables      []string `json:"tables"`
}

// UnmarshalJSON accepts a file's name as well as an object.
func (r *Root) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &r.File)
	}
	type fields Root
	return decodeStrictly(data, (*fields)(r))
}

// key identifies a root with its flags.
func (r Root) key() string {
	const separator = "\x00" // which no path or name holds
	parts := slices.Concat([]string{r.File}, r.IncludeDirs, []string{""}, r.Defines, []string{""}, r.Tables)
	return strings.Join(parts, separator)
}

// within returns r with its paths made absolute from dir.
func (r Root) within(dir string) Root {
	r.File, r.IncludeDirs = resolve(dir, r.File), slices.Clone(r.IncludeDirs)
	for i, include := range r.IncludeDirs {
		r.IncludeDirs[i] = resolve(dir, include)
	}
	return r
}

// with returns r with the flags of common after its own.
func (r Root) with(common Root) Root {
	r.IncludeDirs, r.Defines = slices.Concat(r.IncludeDirs, common.IncludeDirs), slices.Concat(r.Defines, common.Defines)
	return r
}

func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// settings are what the user sets in the editor. Paths start from the first workspace folder.
type settings struct {
	Roots       []Root   `json:"roots"`
	IncludeDirs []string `json:"includeDirs"`
	Defines     []string `json:"defines"`
	// CompileCommands names files that CMake wrote, for a build that is not found by itself.
	CompileCommands []string `json:"compileCommands"`
}

// read takes the settings from the section "tblgo" of raw or, since editors
// differ, from raw itself. If neither holds any, nothing changes.
func (s *settings) read(raw json.RawMessage) (found bool, err error) {
	var sections map[string]json.RawMessage
	_ = json.Unmarshal(raw, &sections) // editors send null, {} or [] for no settings
	switch {
	case sections["tblgo"] != nil:
		raw = sections["tblgo"]
	case sections["roots"] == nil && sections["includeDirs"] == nil &&
		sections["defines"] == nil && sections["compileCommands"] == nil:
		return false, nil
	}
	var fresh settings
	if string(raw) != "[]" { // an empty table in Lua
		if err := decodeStrictly(raw, &fresh); err != nil {
			return true, err
		}
	}
	*s = fresh
	return true, nil
}

// decodeStrictly reports a misspelt key, which would otherwise be a setting that silently does nothing.
func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
