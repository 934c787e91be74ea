package queue_test

import (
	"fmt"
	"log"

	"github.com/tblgo/tblgo/targetparser/queue"
)

func Example() {
	pool := queue.New(func(slot int) (string, error) {
		return fmt.Sprint("queue ", slot), nil // a runtime would make an HSA queue here
	}, queue.Options{Size: 2})

	for range 3 {
		lease, err := pool.Acquire()
		if err != nil {
			log.Fatal(err)
		}
		defer lease.Release()
		fmt.Println(lease.Queue)
	}
	fmt.Println(pool.Users())
	// Output:
	// queue 0
	// queue 1
	// queue 0
	// [2 1]
}
