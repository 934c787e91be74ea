package calls_test

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/examples/linux/calls"
	"github.com/tblgo/tblgo/examples/linux/errno"
)

//go:generate go run ../../../cmd/tblgo gen calls.td

func Example() {
	fmt.Println(calls.Call(84), slices.Contains(calls.Rmdir.Errors(), errno.ENOTEMPTY))
	fmt.Println(slices.Collect(calls.FailingWith(errno.ENOSPC)))

	mode, _ := calls.ParseMode("r|w")
	fmt.Println(uint8(mode), mode.Has(calls.MayWrite), mode|calls.MayExecute)
	// Output:
	// rmdir true
	// [write close mkdir]
	// 6 true x|w|r
}
