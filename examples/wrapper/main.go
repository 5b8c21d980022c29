//go:build !js

// Command wrapper serves the lab's other server on stdio, over a demo kitchen in memory.
// It shows what not to do, on purpose: docs/lab.md lists its weaknesses.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/examples/wrapper/wrap"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/native"
)

func main() {
	tag := flag.String("lang", cmp.Or(os.Getenv("TIZON_LANG"), "es"), "the language of descriptions and errors: es or en")
	flag.Parse()
	language, known := lang.Parse(*tag)
	if !known || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "wrapper: it takes only --lang es or --lang en")
		os.Exit(2)
	}
	if err := serve(language); err != nil {
		fmt.Fprintln(os.Stderr, "wrapper:", err)
		os.Exit(1)
	}
}

func serve(language lang.Language) error {
	ctx, release := native.UntilSignal(context.Background())
	defer release()
	store := journal.NewMemory()
	if err := demo.Seed(ctx, store, time.Now(), kitchen.Settings{}); err != nil {
		return err
	}
	k, err := kitchen.Open(ctx, store, kitchen.Options{Now: time.Now, Earlier: demo.Earlier})
	if err != nil {
		return err
	}
	return native.Stdio(ctx, service.Of(wrap.New(api.New(k, api.Options{Demo: true}), language)), nil)
}
