package art

import (
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"path"
)

// A sheet gathers named animations, and exports them as Aseprite would: trimmed, packed in rows, and listed in an array.
type sheet struct {
	pictures []*image.NRGBA
	frames   []sheetFrame
	tags     []sheetTag
}

type sheetBox struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

type sheetFrame struct {
	Filename string   `json:"filename"`
	Frame    sheetBox `json:"frame"`
	Trimmed  bool     `json:"trimmed"`
	Part     sheetBox `json:"spriteSourceSize"`
	Whole    sheetBox `json:"sourceSize"`
	Duration int      `json:"duration"`
}

type sheetTag struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"`
	Direction string `json:"direction"`
}

func boxOf(r image.Rectangle) sheetBox { return sheetBox{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// add appends an animation, whose frames show for the given number of milliseconds each.
func (s *sheet) add(tag string, each int, frames ...picture) {
	s.tags = append(s.tags, sheetTag{tag, len(s.frames), len(s.frames) + len(frames) - 1, "forward"})
	for i, p := range frames {
		img := p.image()
		s.pictures = append(s.pictures, img)
		s.frames = append(s.frames, sheetFrame{Filename: fmt.Sprint(tag, " ", i), Trimmed: true, Whole: boxOf(img.Rect), Duration: each})
	}
}

func (s *sheet) export(out files, name string) error {
	const width = 1024
	page := image.NewNRGBA(image.Rect(0, 0, width, 2*width))
	var pen image.Point
	bottom := 0
	for i, img := range s.pictures {
		part := trim(img)
		if pen.X+part.Dx() > width {
			pen = image.Pt(0, bottom)
		}
		place := image.Rectangle{Min: pen, Max: pen.Add(part.Size())}
		draw.Draw(page, place, img, part.Min, draw.Src)
		s.frames[i].Frame, s.frames[i].Part = boxOf(place), boxOf(part)
		pen.X, bottom = place.Max.X, max(bottom, place.Max.Y)
	}
	type meta struct {
		Image string     `json:"image"`
		Size  sheetBox   `json:"size"`
		Tags  []sheetTag `json:"frameTags"`
	}
	used := image.Rect(0, 0, width, bottom)
	data, err := json.Marshal(struct {
		Frames []sheetFrame `json:"frames"`
		Meta   meta         `json:"meta"`
	}{s.frames, meta{path.Base(name) + ".png", boxOf(used), s.tags}})
	out[name+".json"] = append(data, '\n')
	out.png(name+".png", page.SubImage(used))
	return err
}

// trim returns the part of img that shows, with a clear pixel round it for filtering.
func trim(img *image.NRGBA) (part image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.NRGBAAt(x, y).A > 0 {
				part = part.Union(image.Rect(x-1, y-1, x+2, y+2))
			}
		}
	}
	return part.Intersect(img.Rect)
}
