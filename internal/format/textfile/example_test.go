package textfile_test

import (
	"fmt"

	"github.com/escapement/escapement/internal/format/textfile"
)

func ExampleDecode() {
	for _, saved := range []string{"né", "\ufeffné", "\xff\xfen\x00\xe9\x00", "\xfe\xff\x00n\x00\xe9", "n\xe9"} {
		fmt.Printf("%q ", textfile.Decode([]byte(saved)))
	}
	// Output: "né" "né" "né" "né" "né"
}
