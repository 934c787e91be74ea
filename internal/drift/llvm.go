package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// A tree is what an LLVM source tree says of AMD's GPUs.
type tree struct {
	processors []processor
	features   map[string]bool // the names of all that the AMDGCN target defines
}

// A processor is one name that LLVM's compilers take. It can be an alias.
type processor struct {
	name     string
	elfMach  *int            // nil for an alias or a pseudo target
	features map[string]bool // by name, with those that they imply
	fields   map[string]int  // the numbers that those features set, by their FieldName
}

func readTree(ctx context.Context, root string) (tree, error) {
	if _, err := os.Stat(filepath.Join(root, "llvm", "lib")); err == nil {
		root = filepath.Join(root, "llvm")
	}
	machs, err := readELFMachs(filepath.Join(root, "include", "llvm", "BinaryFormat", "ELF.h"))
	if err != nil {
		return tree{}, err
	}
	t := tree{features: map[string]bool{}}
	dir := filepath.Join(root, "lib", "Target", "AMDGPU")
	for _, file := range []string{"AMDGPU.td", "R600.td"} {
		options := tgparse.Options{IncludeDirs: []string{filepath.Join(root, "include"), dir}}
		records, err := tgparse.Load(ctx, filepath.Join(dir, file), options)
		if err != nil {
			return tree{}, err
		}
		for _, def := range records.DerivedFrom("SubtargetFeature") {
			t.features[td.Text(def, "Name")] = true
		}
		for _, def := range records.DerivedFrom("ProcessorAlias") {
			t.processors = append(t.processors, processor{name: td.Text(def, "Name")})
		}
		for _, def := range records.DerivedFrom("Processor") {
			p := processor{name: td.Text(def, "Name"), features: map[string]bool{}, fields: map[string]int{}}
			if mach, ok := machs[p.name]; ok {
				p.elfMach = &mach
			}
			p.addFeatures(td.Defs(def, "Features"))
			t.processors = append(t.processors, p)
		}
	}
	return t, nil
}

func (p processor) addFeatures(features []*tgparse.Record) {
	for _, feature := range features {
		name := td.Text(feature, "Name")
		if p.features[name] {
			continue
		}
		p.features[name] = true
		// Where two features set one field, LLVM keeps the larger number.
		if n, err := strconv.Atoi(td.Text(feature, "Value")); err == nil {
			field := td.Text(feature, "FieldName")
			p.fields[field] = max(p.fields[field], n)
		}
		p.addFeatures(td.Defs(feature, "Implies"))
	}
}

// ELF.h has the numbers as enumerators, or in newer trees as the arguments of a macro.
var (
	machEnumerator = regexp.MustCompile(`EF_AMDGPU_MACH_(?:R600|AMDGCN)_(?P<name>\w+)\s*=\s*(?P<number>0x\w+)`)
	machMacro      = regexp.MustCompile(`\((?P<number>0x\w+),[\s\\]*EF_AMDGPU_MACH_(?:R600|AMDGCN)_(?P<name>\w+)`)
)

// readELFMachs returns the processors' numbers in the flags of a code object, by their names.
func readELFMachs(path string) (map[string]int, error) {
	header, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	machs := map[string]int{}
	for _, form := range []*regexp.Regexp{machEnumerator, machMacro} {
		for _, match := range form.FindAllStringSubmatch(string(header), -1) {
			number, err := strconv.ParseInt(match[form.SubexpIndex("number")], 0, 0)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			name := strings.ToLower(match[form.SubexpIndex("name")])
			machs[strings.ReplaceAll(name, "_", "-")] = int(number)
		}
	}
	if len(machs) == 0 {
		return nil, fmt.Errorf("%s gives no EF_AMDGPU_MACH numbers in a known form", path)
	}
	return machs, nil
}
