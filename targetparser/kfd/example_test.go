package kfd_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tblgo/tblgo/targetparser/kfd"
)

// On a real machine, call kfd.Detect.
func Example() {
	topology, err := kfd.Read(fstest.MapFS{
		"nodes/0/properties": {Data: []byte("gfx_target_version 0\n")},
		"nodes/1/properties": {Data: []byte("gfx_target_version 90010\nsimd_count 440\nsimd_per_cu 4\n")},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, gpu := range topology.GPUs {
		fmt.Printf("node %d: %s with %d compute units\n", gpu.Node, gpu.Name, gpu.ComputeUnits)
	}
	// Output: node 1: gfx90a with 110 compute units
}
