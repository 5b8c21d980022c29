package main

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/tizon-mcp/tizon/dev/internal/build"
	"github.com/tizon-mcp/tizon/internal/browser"
)

// assets returns the site's one content-hashed folder.
func (l *lab) assets() (string, error) {
	folders, err := os.ReadDir(filepath.Join(l.dist, "site", "assets"))
	if err != nil {
		return "", err
	}
	if len(folders) != 1 {
		return "", errors.New("the site's assets are not in one folder")
	}
	return filepath.Join(l.dist, "site", "assets", folders[0].Name()), nil
}

func measureDownload(l *lab) error {
	ui, server, err := l.brotliSizes()
	if err != nil {
		return err
	}
	onOrigin, err := l.fetchesServer("/")
	if err != nil {
		return err
	}
	inTab, err := l.fetchesServer("/?servidor=tab")
	if err != nil {
		return err
	}
	l.table([][]string{
		{"Download", "Brotli", "Fetched with the origin's server", "Fetched with the tab's"},
		{"UI: module, scripts and styles", figure(megabytes(ui)) + " MB"},
		{"server module", figure(megabytes(server)) + " MB", yesOrNo(onOrigin), yesOrNo(inTab)},
	})
	l.atMost("Download: UI", megabytes(ui), megabytes(build.PageBudget), "MB")
	l.atMost("Download: server module", megabytes(server), megabytes(build.ServerBudget), "MB")
	l.judge("Download: the server module only when the tab runs it", yesOrNo(inTab && !onOrigin), "yes", inTab && !onOrigin)
	return nil
}

func (l *lab) brotliSizes() (ui, server int64, err error) {
	assets, err := l.assets()
	if err != nil {
		return 0, 0, err
	}
	files, err := os.ReadDir(assets)
	if err != nil {
		return 0, 0, err
	}
	for _, file := range files {
		switch info, err := file.Info(); {
		case err != nil:
			return 0, 0, err
		case file.Name() == "server.wasm.br":
			server = info.Size()
		case file.Name() == "reader.wasm.br": // only a workbook fetches it
		case filepath.Ext(file.Name()) == ".br":
			ui += info.Size()
		}
	}
	if ui == 0 || server == 0 {
		return 0, 0, errors.New("the site has no brotli files")
	}
	return ui, server, nil
}

// fetchesServer opens a page of `tizon serve` through a proxy, which also sees
// what the service worker and the Web Worker ask for.
func (l *lab) fetchesServer(page string) (bool, error) {
	server, err := l.serve()
	if err != nil {
		return false, err
	}
	proxy, err := proxyTo(server.url)
	if err != nil {
		return false, err
	}
	var fetched atomic.Bool
	front := l.host(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "server.wasm" {
			fetched.Store(true)
		}
		proxy.ServeHTTP(w, r)
	}))
	err = l.visit(front+page, func(ctx context.Context) error {
		err := browser.Wait(ctx, "bench.listedAt && navigator.serviceWorker.ready")
		l.pause(2 * time.Second) // time for a prefetch to show itself
		return err
	})
	return fetched.Load(), err
}
