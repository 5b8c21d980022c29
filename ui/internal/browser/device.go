//go:build js && wasm

package browser

import (
	"strings"
	"syscall/js"
)

// device implements [platform.Device].
type device struct {
	window, document    js.Value
	audio               js.Value // the AudioContext, once sound is wanted
	wakeLock            js.Value
	wantsSound, keepLit bool
	ignore, locked      js.Func
}

func newDevice() *device {
	d := &device{window: js.Global(), document: js.Global().Get("document")}
	d.ignore = js.FuncOf(func(js.Value, []js.Value) any { return nil })
	d.locked = js.FuncOf(func(_ js.Value, args []js.Value) any {
		d.releaseWakeLock()
		d.wakeLock = args[0]
		if !d.keepLit {
			d.releaseWakeLock()
		}
		return nil
	})
	// A hidden page loses its wake lock, and only a gesture may start the sound.
	d.on("visibilitychange", d.requestWakeLock)
	d.on("click", d.startAudio)
	return d
}

func (d *device) on(event string, f func()) {
	d.document.Call("addEventListener", event, js.FuncOf(func(js.Value, []js.Value) any {
		f()
		return nil
	}))
}

// attempt calls a method that returns a promise, if the browser has it.
func (d *device) attempt(object js.Value, method string) {
	if object.Truthy() && object.Get(method).Truthy() {
		object.Call(method).Call("catch", d.ignore)
	}
}

func (d *device) ExpectSound(on bool) { d.wantsSound = on }

func (d *device) startAudio() {
	constructor := d.window.Get("AudioContext")
	if !d.wantsSound || d.Muted() || !constructor.Truthy() {
		return
	}
	if !d.audio.Truthy() {
		d.audio = constructor.New()
	}
	if d.audio.Get("state").String() != "running" {
		d.attempt(d.audio, "resume")
	}
}

func (d *device) Muted() bool {
	activation := d.window.Get("navigator").Get("userActivation")
	return activation.Truthy() && !activation.Get("hasBeenActive").Bool()
}

func (d *device) Chime() {
	d.startAudio()
	if !d.audio.Truthy() {
		return
	}
	now := d.audio.Get("currentTime").Float()
	d.strike(988, now)
	d.strike(1319, now+0.16)
}

// strike plays one note that fades as a counter bell does.
func (d *device) strike(hertz, at float64) {
	const seconds = 0.9
	tone, volume := d.audio.Call("createOscillator"), d.audio.Call("createGain")
	tone.Set("type", "triangle")
	tone.Get("frequency").Set("value", hertz)
	volume.Get("gain").Call("setValueAtTime", 0.5, at)
	volume.Get("gain").Call("exponentialRampToValueAtTime", 0.001, at+seconds)
	tone.Call("connect", volume).Call("connect", d.audio.Get("destination"))
	tone.Call("start", at)
	tone.Call("stop", at+seconds)
}

func (d *device) FillScreen(on bool) {
	d.keepLit = on
	if on {
		if !d.Muted() {
			d.attempt(d.document.Get("documentElement"), "requestFullscreen")
		}
		d.requestWakeLock()
		return
	}
	d.releaseWakeLock()
	if d.document.Get("fullscreenElement").Truthy() {
		d.attempt(d.document, "exitFullscreen")
	}
}

func (d *device) OnLeaveFullScreen(f func()) {
	d.on("fullscreenchange", func() {
		if !d.document.Get("fullscreenElement").Truthy() {
			f()
		}
	})
}

func (d *device) requestWakeLock() {
	locks := d.window.Get("navigator").Get("wakeLock")
	if d.keepLit && locks.Truthy() && !d.document.Get("hidden").Bool() {
		locks.Call("request", "screen").Call("then", d.locked, d.ignore)
	}
}

func (d *device) releaseWakeLock() {
	d.attempt(d.wakeLock, "release")
	d.wakeLock = js.Undefined()
}

func (d *device) WatchList(selector string, f func(before, after int)) {
	scheduled := false
	measure := js.FuncOf(func(js.Value, []js.Value) any {
		scheduled = false
		if list := d.document.Call("querySelector", selector); list.Truthy() {
			f(d.cutOff(list))
		}
		return nil
	})
	schedule := js.FuncOf(func(js.Value, []js.Value) any {
		if !scheduled {
			scheduled = true
			d.window.Call("requestAnimationFrame", measure)
		}
		return nil
	})
	for _, event := range []string{"scroll", "resize"} {
		d.window.Call("addEventListener", event, schedule, map[string]any{"capture": true, "passive": true})
	}
	anyChange := map[string]any{"subtree": true, "childList": true, "attributes": true, "characterData": true}
	d.window.Get("MutationObserver").New(schedule).Call("observe", d.document, anyChange)
}

// cutOff counts the children that start before a list's visible box, and then those
// that end after it.
func (d *device) cutOff(list js.Value) (before, after int) {
	const slack = 2 // pixels
	box, children := list.Call("getBoundingClientRect"), list.Get("children")
	top, bottom := max(box.Get("top").Float(), 0), min(box.Get("bottom").Float(), d.window.Get("innerHeight").Float())
	for i := range children.Length() {
		child := children.Index(i).Call("getBoundingClientRect")
		switch {
		case child.Get("left").Float() < box.Get("left").Float()-slack, child.Get("top").Float() < top-slack:
			before++
		case child.Get("right").Float() > box.Get("right").Float()+slack, child.Get("bottom").Float() > bottom+slack:
			after++
		}
	}
	return before, after
}

func (d *device) Zones() (own string, all []string) {
	intl := d.window.Get("Intl")
	if zone := intl.Get("DateTimeFormat").New().Call("resolvedOptions").Get("timeZone"); zone.Truthy() {
		own = zone.String()
	}
	if intl.Get("supportedValuesOf").Truthy() {
		all = strings.Fields(intl.Call("supportedValuesOf", "timeZone").Call("join", " ").String())
	}
	return own, all
}
