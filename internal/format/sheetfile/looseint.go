package sheetfile

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A looseInt is an integer, which a script that rewrote the export may have spelled
// 32.0 or "32".
type looseInt int32

func (w *looseInt) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	n, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return fmt.Errorf("%.20s is not a whole number of 32 bits", text)
	}
	*w = looseInt(n)
	return nil
}
