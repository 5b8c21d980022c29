package art

import (
	"image"
	"image/color"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// label is one line of text, placed by the left end of its baseline.
type label struct {
	x, y  int
	ttf   []byte
	size  float64
	color color.RGBA
	text  string
}

var labels = []label{
	{236, 178, gobold.TTF, 124, paper, "Tizón"},
	{80, 278, goregular.TTF, 42, paper, "Un servidor MCP para la cocina de un restaurante."},
	{80, 332, goregular.TTF, 32, ash, "Llama a una herramienta, lee cada trama y mira moverse la comanda."},

	{108, 440, gomono.TTF, 24, ash, "tools/call"},
	{108, 484, gomono.TTF, 32, glow, "avanzar_pedido"},
	{108, 528, gomono.TTF, 32, paper, `{"folio": 104}`},
	{568, 490, goregular.TTF, 64, ember, "→"},
	{696, 444, gobold.TTF, 32, charcoal, "#104 · Mesa 7"},
	{696, 486, goregular.TTF, 28, charcoal, "2 × Arrachera"},
	{696, 528, gobold.TTF, 28, color.RGBA{0xb0, 0x3f, 0x08, 0xff}, "preparando → lista"},
}

// preview is the Open Graph picture: a call beside the ticket that it moved.
func preview() (image.Image, error) {
	picture := image.NewRGBA(image.Rect(0, 0, 1200, 630))
	fill(picture, picture.Rect, charcoal)
	fill(picture, image.Rect(0, 618, 1200, 630), ember)
	fill(picture, image.Rect(80, 394, 540, 560), slate)
	fill(picture, image.Rect(660, 394, 1120, 560), paper)
	fill(picture, image.Rect(660, 394, 670, 560), ember)
	drawMark(picture, 50, 44, 156)
	for _, l := range labels {
		if err := l.draw(picture); err != nil {
			return nil, err
		}
	}
	return picture, nil
}

func (l label) draw(picture *image.RGBA) error {
	typeface, err := opentype.Parse(l.ttf)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: l.size, DPI: 72})
	if err != nil {
		return err
	}
	pen := font.Drawer{Dst: picture, Src: image.NewUniform(l.color), Face: face, Dot: fixed.P(l.x, l.y)}
	pen.DrawString(l.text)
	return face.Close()
}
