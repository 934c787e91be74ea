package main

import (
	"fmt"
	"path/filepath"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/gogenerate"
	"github.com/tblgo/tblgo/internal/gopackage"
)

func (c *genCmd) goSource(m *gen.Model) ([]byte, error) {
	pkg, err := c.goPackage()
	if err != nil {
		return nil, err
	}
	return m.GoIn(pkg)
}

func (c *genCmd) readPackage() (gen.Package, error) {
	name, err := c.packageName()
	switch {
	case err != nil:
		return gen.Package{}, fmt.Errorf("%w; name the output's package with --package", err)
	case isStream(c.Output):
		return gen.Package{Name: name}, nil
	}
	return gen.ReadPackage(name, c.output()), nil
}

// packageName returns the output's package, which is the same under go generate as in a later --check.
func (c *genCmd) packageName() (string, error) {
	if c.Package != "" {
		return c.Package, nil
	}
	output := c.output()
	if isStream(output) {
		output = c.defaultOutput()
	}
	beside := gopackage.FilesBeside(output)
	if gopackage.IsTest(output) { // it may join p or p_test
		for _, file := range beside {
			if gopackage.IsTest(file.Path) && generates(file, output) {
				return file.Package(), nil
			}
		}
	}
	return gopackage.Name(output, beside)
}

// generates reports whether a go:generate line of the file has tblgo write output.
func generates(file gopackage.File, output string) bool {
	for _, args := range gogenerate.Arguments(file.Path, string(file.Text)) {
		if c, ok := parseQuietly(args).(*genCmd); ok && filepath.Clean(c.output()) == filepath.Base(output) {
			return true
		}
	}
	return false
}
