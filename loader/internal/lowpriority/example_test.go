package lowpriority_test

import (
	"fmt"
	"sync"

	"github.com/escapement/escapement/loader/internal/lowpriority"
)

func Example() {
	var workers sync.WaitGroup
	workers.Go(func() {
		lowpriority.Enter()
		fmt.Println("decoding")
	})
	workers.Wait()
	// Output: decoding
}
