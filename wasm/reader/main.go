//go:build js && wasm

// Command reader is the workbook reader of the tab's server. It is a module of its
// own, so that only a visitor who brings a workbook downloads it.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/menu/xlsx"
)

func main() {
	js.Global().Call("tizonExport", map[string]any{"serve": js.FuncOf(serve)})
	select {}
}

// serve takes a Uint8Array, and returns either its sheets as JSON or a refusal.
func serve(_ js.Value, args []js.Value) any {
	file := make([]byte, args[0].Length())
	js.CopyBytesToGo(file, args[0])
	sheets, err := xlsx.Read(file)
	if err != nil {
		return map[string]any{"refusal": err.Error()}
	}
	encoded, _ := json.Marshal(sheets) // strings, numbers and booleans always encode
	return map[string]any{"sheets": string(encoded)}
}
