package page

import (
	"errors"
	"slices"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Page) drop(e dom.Event) {
	if len(e.Files) == 0 {
		return
	}
	file := e.Files[0]
	if !file.IsJSONLines() {
		p.dropByName(file)
		return
	}
	// A backup and a log of frames have the same extension, so their content decides.
	p.app.Go(func() {
		content, err := file.Read()
		file.Read = func() ([]byte, error) { return content, err }
		at := slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.Recognise != nil && s.Recognise(content) })
		if at < 0 {
			p.dropByName(file)
		} else {
			p.dropOn(at, file)
		}
	})
}

// dropByName offers a file to the screen in view, and then to the one that takes any.
func (p *Page) dropByName(file dom.File) {
	if s, _ := p.Screen(p.app.Screen); s.Claim == nil || !s.Claim(file) {
		p.dropOn(slices.IndexFunc(p.screens, func(s app.Screen) bool { return s.Drop != nil && s.Recognise == nil }), file)
	}
}

func (p *Page) dropOn(screen int, file dom.File) {
	if screen < 0 || !p.app.Loaded() || !p.app.Client.Server.HasRoutes() || p.app.Client.ShutOut {
		return
	}
	if !p.app.May(protocol.Owner) {
		p.app.Fail(NotAllowed(p.app.Client.Role))
		return
	}
	p.app.SetFragment(p.screens[screen].ID)
	p.Navigate()
	p.screens[screen].Drop(file)
}

// NotAllowed is the error for something that a device's role does not include.
func NotAllowed(role protocol.Role) error {
	return errors.New(text.F("Este equipo tiene el rol «%s», que no permite esto.", "This device has the role “%s”, which does not allow this.", kit.RoleName(role)))
}
