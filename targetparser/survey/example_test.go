package survey_test

import (
	"fmt"
	"log"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/survey"
)

func Example() {
	s := survey.New(survey.Options{Devices: []survey.Device{{Target: targetparser.GFX1100.TargetID()}}})
	for o := range s.Objects("../codeobject/testdata/generic-gfx11-generic.hsaco") {
		for _, k := range o.Kernels {
			fmt.Println(o.Name(), k.Name, k.Waves, k.LimitedBy)
		}
	}
	if err := s.Err(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// gfx11-generic on gfx1100 registers 16 [hardware]
	// gfx11-generic on gfx1100 memory 8 [lds]
}

func ExampleCompare() {
	read := func(path string) []survey.Group {
		s := survey.New(survey.Options{})
		groups := survey.Collect(s.Objects("../codeobject/testdata/" + path))
		if err := s.Err(); err != nil {
			log.Fatal(err)
		}
		return groups
	}
	for _, c := range survey.Compare(read("spills-16.hsaco"), read("spills-128.hsaco")).Changes {
		fmt.Println(c.Kernel().Name, "is worse in", c.Worse())
	}
	// Output: step is worse in [spills scratch]
}
