package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/browser"
)

func measureTab(l *lab) error {
	s, err := l.script()
	if err != nil {
		return err
	}
	site, err := l.tabSite(s)
	if err != nil {
		return err
	}
	url := l.host(site)
	full, err := l.serveFullKitchen()
	if err != nil {
		return err
	}
	var baseline, module, playground, longest, fullPage, fullLongest series
	visits := []func() error{
		func() error { return l.listInWorker(s, url, "mcpgo", &baseline) },
		func() error { return l.listInWorker(s, url, "tizon", &module) },
		func() error { return l.usePlayground(url, &playground, &longest) },
		func() error { return l.usePlayground(full.url, &fullPage, &fullLongest) },
	}
	if err := l.takeTurns(l.rounds, len(visits), func(i int) error { return visits[i]() }); err != nil {
		return err
	}
	painted, err := l.paintsWithoutWasm(site)
	if err != nil {
		return err
	}

	l.table([][]string{
		{"Navigation to tools/list", "Time", "Against mcp-go alone", "Longest task: median visit", "Worst visit"},
		{"a module of only mcp-go", baseline.in("ms")},
		{"Tizón's server module", module.in("ms"), module.over(baseline).times()},
		{"the whole playground, to its forms", playground.in("ms"), playground.over(baseline).times(), task(longest.median()), task(slices.Max(longest))},
		{"the playground, on a full native kitchen", fullPage.in("ms"), "-", task(fullLongest.median()), task(slices.Max(fullLongest))},
	})
	l.judge("Tab: shell painted before any WebAssembly arrives", yesOrNo(painted), "yes", painted)
	l.within("Tab: first tools/list against mcp-go alone, server module", module.over(baseline), 1.5)
	l.within("Tab: first tools/list against mcp-go alone, whole playground", playground.over(baseline), 1.5)
	l.judge("Tab: longest main-thread task of any visit", task(slices.Max(longest)), "at most 100 ms", slices.Max(longest) <= 100)
	return nil
}

// task writes a task's length. Chromium reports none under 50 ms.
func task(ms float64) string {
	if ms == 0 {
		return "under 50 ms"
	}
	return figure(ms) + " ms"
}

func (l *lab) serveFullKitchen() (*process, error) {
	backup, err := l.backUp(fullKitchen)
	if err != nil {
		return nil, err
	}
	db, err := l.restore(l.sqlite(), backup)
	if err != nil {
		return nil, err
	}
	return l.serve("--db", db)
}

// tabSite is the built site on a plain file server, which compresses nothing,
// with the baseline's files under /peers/.
func (l *lab) tabSite(s *script) (http.Handler, error) {
	module, err := l.buildPeer("mcpgo.wasm")
	if err != nil {
		return nil, err
	}
	assets, err := l.assets()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(filepath.Join(l.dist, "site"))))
	mux.Handle("/peers/", http.StripPrefix("/peers", http.FileServer(http.Dir(l.root.Path(peersDir)))))
	mux.Handle("/peers/tizon/", http.StripPrefix("/peers/tizon", http.FileServer(http.Dir(assets))))
	mux.HandleFunc("/peers/recording.json", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, s.path) })
	mux.HandleFunc("/peers/mcpgo.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/wasm")
		http.ServeFile(w, r, module)
	})
	mux.HandleFunc("/peers/request.json", func(w http.ResponseWriter, _ *http.Request) {
		body, headers := modern.message("tools/list", nil)
		_ = json.NewEncoder(w).Encode(map[string]any{"method": "POST", "headers": headers, "body": string(body)}) // the page reports a failure
	})
	return mux, nil
}

// listInWorker times a page that does nothing but ask one module for its tools.
func (l *lab) listInWorker(s *script, url, module string, times *series) error {
	return l.visit(url+"/peers/tab.html?"+module, func(ctx context.Context) error {
		listed, err := browser.Eval[struct {
			At    float64 `json:"at"`
			Reply string  `json:"reply"`
		}](ctx, "listed")
		if err != nil {
			return fmt.Errorf("%s: %w", module, err)
		}
		times.add(listed.At)
		return s.checkTools([]byte(listed.Reply))
	})
}

// callEveryTool submits each form, waits for its reply, and returns how many it did.
const callEveryTool = `(async () => {
	const replies = () => [...document.querySelectorAll("[data-frame=response]")].map((frame) => frame.textContent).join();
	const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
	const tools = [...document.querySelectorAll("form[data-tool]")].map((form) => form.dataset.tool);
	for (const tool of tools) {
		const before = replies();
		document.querySelector("form[data-tool=" + tool + "]").requestSubmit();
		do await pause(); while (replies() === before);
	}
	await pause();
	return tools.length;
})()`

func (l *lab) usePlayground(url string, times, longest *series) error {
	return l.visit(url+"/", func(ctx context.Context) error {
		if err := browser.Wait(ctx, `bench.listedAt && document.querySelector("[data-folio]")`); err != nil {
			return err
		}
		if called, err := browser.Eval[int](ctx, callEveryTool); err != nil {
			return fmt.Errorf("calling the playground's tools: %w", err)
		} else if called != 5 {
			return fmt.Errorf("the playground shows %d tools, not five", called)
		}
		seen, err := browser.Eval[[2]float64](ctx, "[bench.listedAt, bench.longestTask]")
		times.add(seen[0])
		longest.add(seen[1])
		return err
	})
}

// paintsWithoutWasm withholds every module, and looks for a contentful paint.
func (l *lab) paintsWithoutWasm(site http.Handler) (painted bool, err error) {
	url := l.host(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) == ".wasm" {
			<-r.Context().Done()
			return
		}
		site.ServeHTTP(w, r)
	}))
	err = l.visit(url+"/", func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		painted = browser.Wait(ctx, `performance.getEntriesByName("first-contentful-paint").length`) == nil
		return nil
	})
	return painted, err
}
