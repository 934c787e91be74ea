// Command flags is a complete custom generator. It prints the defs of the class
// Flag in a .td file as calls to Go's flag package: go run . flags.td
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

type flagDef struct {
	Def      *tgparse.Record `td:",record"`
	Help     string          `td:",doc"`
	Spelling string
	Default  uint16
	Limit    *flagDef // the flag that this one may not exceed, or nil
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: flags FILE.td")
	}
	recs, err := tgparse.Load(context.Background(), os.Args[1], tgparse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	flags, err := tgparse.Decode[flagDef](recs, "Flag")
	if err != nil {
		log.Fatal(err)
	}
	source, mistakes := "package options\n\nimport \"flag\"\n\n", diag.List{}
	for _, f := range flags {
		if f.Limit != nil && f.Default > f.Limit.Default {
			mistakes = append(mistakes, f.Def.Errorf("Default", "%d is above the default of -%s", f.Default, f.Limit.Spelling))
		}
		source += fmt.Sprintf("var %s = flag.Uint(%q, %d, %q)\n", f.Def.Name(), f.Spelling, f.Default, f.Help)
	}
	if mistakes.HasErrors() {
		log.Fatal(mistakes)
	}
	fmt.Print(source)
}
