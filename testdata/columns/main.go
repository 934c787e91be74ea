// This program follows columns from one table into another, an enum and a struct.
package main

import (
	"encoding/json"
	"fmt"
)

func main() {
	core := Genoa.Big()
	fmt.Println(core, core.Designer() == MakerAMD, core.Caches()[1].KiB)
	fmt.Printf("%T %[1]v\n", core.Year())
	fmt.Println(ParseMaker("Intel"))
	text, err := json.Marshal(core.Caches())
	fmt.Println(string(text), err)
}
