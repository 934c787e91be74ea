package codeobject_test

import (
	"fmt"
	"log"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
)

func Example() {
	objects, err := codeobject.Open("testdata/host-compressed.o")
	if err != nil {
		log.Fatal(err)
	}
	chosen, err := codeobject.Select(objects, targetparser.GFX1201.TargetID())
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range chosen {
		fmt.Println(o.Target, "version", o.Version, "loadable:", o.CheckLoadable() == nil)
		for _, k := range o.Kernels {
			fmt.Println(k.Name, "has", k.LDS, "bytes of LDS")
		}
	}
	// Output:
	// gfx12-generic version 6 loadable: true
	// scale has 0 bytes of LDS
	// reverse has 16384 bytes of LDS
	// implicit has 0 bytes of LDS
}
