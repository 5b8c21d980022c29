package art

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/vector"
)

// shape is a closed outline of cubic curves in a square of side 100.
type shape struct {
	color  color.RGBA
	start  [2]float32
	curves [][6]float32
}

// mark is a flame over the bar of a grill.
var mark = []shape{
	{ember, [2]float32{52, 5}, [][6]float32{
		{54, 22, 77, 33, 77, 56}, {77, 71, 65, 81, 50, 81}, {35, 81, 23, 71, 23, 56},
		{23, 46, 28, 38, 34, 32}, {35, 38, 37, 42, 41, 44}, {39, 29, 43, 14, 52, 5},
	}},
	{glow, [2]float32{52, 46}, [][6]float32{
		{54, 54, 63, 58, 63, 68}, {63, 76, 57, 81, 50, 81}, {43, 81, 37, 76, 37, 68}, {37, 59, 47, 55, 52, 46},
	}},
	{ash, [2]float32{26, 87}, [][6]float32{
		{42, 87, 58, 87, 74, 87}, {78.5, 87, 78.5, 94, 74, 94}, {58, 94, 42, 94, 26, 94}, {21.5, 94, 21.5, 87, 26, 87},
	}},
}

// path is the outline in SVG's notation.
func (s shape) path() string {
	var d strings.Builder
	fmt.Fprintf(&d, "M%g %g", s.start[0], s.start[1])
	for _, c := range s.curves {
		fmt.Fprintf(&d, "C%g %g %g %g %g %g", c[0], c[1], c[2], c[3], c[4], c[5])
	}
	return d.String() + "Z"
}

// drawMark paints the mark in the square whose top left corner is x, y.
func drawMark(picture *image.RGBA, x, y, side float32) {
	k := side / 100
	for _, s := range mark {
		r := vector.NewRasterizer(picture.Rect.Dx(), picture.Rect.Dy())
		r.MoveTo(x+k*s.start[0], y+k*s.start[1])
		for _, c := range s.curves {
			r.CubeTo(x+k*c[0], y+k*c[1], x+k*c[2], y+k*c[3], x+k*c[4], y+k*c[5])
		}
		r.ClosePath()
		r.Draw(picture, picture.Rect, image.NewUniform(s.color), image.Point{})
	}
}
