package imagefile

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/escapement/escapement/internal/testkit/samples"
)

// decode decodes into a dirty buffer, as a loader that reuses them does.
func decode(data []byte) (*image.NRGBA, error) {
	file, err := Open(data)
	if err != nil {
		return nil, err
	}
	buffer := make([]byte, file.Bytes())
	for i := range buffer {
		buffer[i] = 0xa5
	}
	return file.Decode(buffer)
}

func readSample(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(samples.Dir(t), name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func premultipliedMeans(m *image.NRGBA, area image.Rectangle) (means [4]float64) {
	pixels := float64(area.Dx() * area.Dy())
	for y := range area.Dy() {
		for x := range area.Dx() {
			r, g, b, a := m.At(x, y).RGBA()
			for i, v := range []uint32{r, g, b, a} {
				means[i] += float64(v) / 257 / pixels
			}
		}
	}
	return means
}

func TestSamplesGiveTheirKnownPixels(t *testing.T) {
	for _, table := range []string{"expected.tsv", "expected-top-left.tsv"} {
		for _, row := range samples.Table(t, "images/"+table) {
			data := readSample(t, row.File)
			m, err := decode(data)
			if err != nil {
				t.Errorf("%s: %v", row.File, err)
				continue
			}
			area, lossyTolerance, tolerance := m.Rect, 2.5, 1.0
			if table != "expected.tsv" {
				area.Max, lossyTolerance = area.Max.Add(image.Pt(1, 1)).Div(2), 8
			} else if want := image.Pt(int(row.Want["width"]), int(row.Want["height"])); area.Max != want {
				t.Errorf("%s is %v, want %v", row.File, area.Max, want)
			}
			if Sniff(data) == "JPEG" || strings.Contains(row.File, "lossy") {
				tolerance = lossyTolerance
			}
			for i, got := range premultipliedMeans(m, area) {
				column := "mean_" + "rgba"[i:i+1]
				if math.Abs(got-row.Want[column]) > tolerance {
					t.Errorf("%s, %s: %s = %.2f, want %.2f", table, row.File, column, got, row.Want[column])
				}
			}
		}
	}
}

func TestSamplesThatAreCutShortSaySo(t *testing.T) {
	for _, row := range samples.Table(t, "images/expected.tsv") {
		data := readSample(t, row.File)
		for _, size := range []int{20, len(data) / 2, len(data) - 9} {
			if _, err := decode(data[:size]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%d bytes of %s: %v", size, row.File, err)
			}
		}
	}
}
