// Package art draws the site's icons and its link preview, so that no picture
// has to be committed and a build needs no tool but Go.
package art

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
)

var (
	charcoal = color.RGBA{0x1a, 0x16, 0x14, 0xff}
	slate    = color.RGBA{0x2a, 0x24, 0x20, 0xff}
	ash      = color.RGBA{0xb8, 0xac, 0xa0, 0xff}
	paper    = color.RGBA{0xf7, 0xf0, 0xe6, 0xff}
	ember    = color.RGBA{0xf2, 0x6b, 0x21, 0xff}
	glow     = color.RGBA{0xff, 0xc8, 0x57, 0xff}
)

// Files returns the pictures by file name. They are the same on every call.
func Files() (map[string][]byte, error) {
	card, err := preview()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"icon.svg": iconSVG()}
	for name, picture := range map[string]image.Image{"icon-192.png": icon(192), "icon-512.png": icon(512), "og.png": card} {
		var out bytes.Buffer
		if err := png.Encode(&out, picture); err != nil {
			return nil, err
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

// icon fills its square and keeps the mark inside the middle circle, which no
// launcher's mask cuts.
func icon(size int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	fill(picture, picture.Bounds(), charcoal)
	side := float32(size)
	drawMark(picture, side*0.14, side*0.13, side*0.72)
	return picture
}

func iconSVG() []byte {
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 108 108"><rect x="-4" y="-4" width="108" height="108" rx="22" fill="%s"/>`, hex(charcoal))
	for _, s := range mark {
		fmt.Fprintf(&svg, `<path fill="%s" d="%s"/>`, hex(s.color), s.path())
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func fill(picture draw.Image, area image.Rectangle, c color.Color) {
	draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Src)
}
