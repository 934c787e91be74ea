// Command write puts random TableGen programs in a directory.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tblgo/tblgo/tgparse/internal/randtd"
)

func main() {
	dir := flag.String("dir", ".", "where to write")
	first := flag.Uint64("seed", 1, "the seed of the first program")
	count := flag.Uint64("n", 100, "how many programs")
	flag.Parse()
	for seed := *first; seed < *first+*count; seed++ {
		if err := os.WriteFile(filepath.Join(*dir, fmt.Sprintf("random-%d.td", seed)), []byte(randtd.Program(seed)), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
