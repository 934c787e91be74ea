package launch_test

import (
	"fmt"
	"log"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/launch"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// __launch_bounds__(1024, 2) asks for less than one work-group already takes.
func Example() {
	attributes, err := launch.Function{LaunchBounds: []int64{1024, 2}}.Attributes()
	if err != nil {
		log.Fatal(err)
	}
	gpu, _ := occupancy.New(targetparser.GFX90A, occupancy.Options{})
	limits, err := attributes.Effective(gpu, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(limits.WorkGroupSize, "work-items,", limits.WavesPerEU, "waves,", limits.MaxVGPRs, "VGPRs")
	fmt.Println(limits.Dropped[0])
	// Output:
	// 1..1024 work-items, 4..8 waves, 128 VGPRs
	// amdgpu-waves-per-eu="2" is ignored: a work-group of 1024 work-items already takes 4 waves per EU
}

func ExampleImplicitArgs_Fill() {
	args := launch.NewImplicitArgs([3]uint32{100, 1, 1}, [3]uint16{256, 1, 1}, 0)
	const explicit = 12
	for _, segmentSize := range []int{12, 40, 272} {
		fmt.Println(args.Fill(make([]byte, segmentSize), explicit))
	}
	// Output:
	// 0
	// 24
	// 208
}
