//go:build js && wasm

package browser

import (
	"fmt"
	"syscall/js"
	"time"
)

// formatter returns a cached Intl formatter, or undefined if the browser rejects
// the options.
func (b *Browser) formatter(kind, language, variant string, options map[string]any) js.Value {
	key := kind + language + variant
	f, cached := b.formatters[key]
	if !cached {
		locale := map[string]string{"es": "es-MX", "en": "en-US"}[language]
		_ = try(func() { f = b.window.Get("Intl").Get(kind).New(locale, options) })
		b.formatters[key] = f
	}
	return f
}

// FormatClock writes hours and minutes in zone, or in UTC if zone is unknown.
func (b *Browser) FormatClock(t time.Time, language, zone string) string {
	f := b.formatter("DateTimeFormat", language, zone, map[string]any{"timeZone": zone, "hour": "2-digit", "minute": "2-digit", "hourCycle": "h23"})
	if f.IsUndefined() {
		return t.UTC().Format("15:04 UTC")
	}
	return f.Call("format", t.UnixMilli()).String()
}

// FormatMoney writes an amount without rounding away any cent.
func (b *Browser) FormatMoney(cents int64, language, currency string) string {
	f := b.formatter("NumberFormat", language, currency, map[string]any{
		"style": "currency", "currency": currency, "currencyDisplay": "narrowSymbol", "maximumFractionDigits": 2})
	if f.IsUndefined() {
		return fmt.Sprintf("%d.%02d %s", cents/100, cents%100, currency)
	}
	return f.Call("format", float64(cents)/100).String()
}
