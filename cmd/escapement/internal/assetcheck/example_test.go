package assetcheck_test

import (
	"fmt"

	"github.com/escapement/escapement/cmd/escapement/internal/assetcheck"
)

func Example() {
	check := assetcheck.New([]string{"../../../../internal/format/imagefile/testdata/solid.png", "Example_test.go"}, "")
	for report := range check.Reports() {
		fmt.Println(report.Kind, report.Size, report.Error != "")
	}
	fmt.Println(check.Memory(), "bytes")
	// Output:
	// image &{27 18} false
	// unknown <nil> true
	// 1944 bytes
}
