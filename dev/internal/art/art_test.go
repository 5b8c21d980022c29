package art

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"math"
	"testing"
)

func TestPicturesHaveTheirPromisedSizes(t *testing.T) {
	files, err := Files()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]image.Point{"og.png": {1200, 630}, "icon-192.png": {192, 192}, "icon-512.png": {512, 512}} {
		config, err := png.DecodeConfig(bytes.NewReader(files[name]))
		if got := image.Pt(config.Width, config.Height); err != nil || got != want {
			t.Errorf("%s: %v, %v; want %v", name, got, err, want)
		}
	}
	var svg struct {
		Paths []struct{} `xml:"path"`
	}
	if err := xml.Unmarshal(files["icon.svg"], &svg); err != nil || len(svg.Paths) != len(mark) {
		t.Errorf("icon.svg has %d paths: %v", len(svg.Paths), err)
	}
}

func TestIconSurvivesARoundMask(t *testing.T) {
	const size = 100
	picture, painted := icon(size), 0
	for i := range size * size {
		x, y := i%size, i/size
		if picture.At(x, y) == charcoal {
			continue
		}
		painted++
		if math.Hypot(float64(x)-size/2, float64(y)-size/2) > 0.4*size {
			t.Fatalf("the mark leaves the safe circle at %d,%d", x, y)
		}
	}
	if painted == 0 {
		t.Error("the icon is blank")
	}
}
