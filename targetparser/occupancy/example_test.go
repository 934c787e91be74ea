package occupancy_test

import (
	"fmt"
	"log"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

func Example() {
	gpu, err := occupancy.New(targetparser.GFX90A, occupancy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	kernel := occupancy.Kernel{WorkGroupSize: occupancy.Exactly(256), VGPRs: 100, AGPRs: 10}
	r, err := gpu.Occupancy(kernel)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Waves, "waves per EU, limited by", r.LimitedBy)

	gains, _ := gpu.Gains(kernel)
	fmt.Printf("%+v\n", gains)
	// Output:
	// 4 waves per EU, limited by [vgprs]
	// [{Waves:5 Changes:[{Resource:vgprs From:110 To:96}]}]
}
