package assetfile

import "fmt"

// Guard turns a panic in a decoder into an error.
func Guard(decode func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its decoder panicked: %v", cause)
		}
	}()
	return decode()
}
