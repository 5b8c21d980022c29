//go:build js && wasm

// Command tizon, built as server.wasm, is the kitchen that the playground runs in a Web Worker.
package main

import (
	"encoding/json"
	"net/http"
	"os"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/menu/workbook"
	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/wasm/internal/tabserver"
)

func main() {
	server := tabserver.New(os.Getenv("TIZON_NOW"))
	server.Workbooks = readWorkbook
	bridge.Program{
		Handler:  func(js.Value) http.Handler { return server },
		Routes:   api.Service(nil, api.Options{}).Router(service.Host{}),
		Language: tabserver.Language,
	}.Run()
}

// readWorkbook calls wasm/reader, which tab-worker.js fetches before it passes on a workbook.
func readWorkbook(file []byte) (sheets []workbook.Sheet, err error) {
	read := js.Global().Get("tizonReadWorkbook")
	if read.IsUndefined() {
		return nil, workbook.ErrNoReader
	}
	result := read.Invoke(bridge.BytesToJS(file))
	if refusal := result.Get("refusal"); refusal.Truthy() {
		return nil, workbook.Refusal(refusal.String())
	}
	err = json.Unmarshal([]byte(result.Get("sheets").String()), &sheets)
	return sheets, err
}
