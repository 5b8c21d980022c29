//go:build e2e

package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// visitor calls pedidos_activos as soon as its form is there, and waits for the answer.
// It gives the milliseconds from navigation to the first paint, and to that answer.
const visitor = `(async (answer) => {
	const until = async (find) => {
		for (let found; ; await new Promise((resolve) => setTimeout(resolve, 10))) if ((found = find())) return found;
	};
	(await until(() => document.querySelector("form[data-tool=pedidos_activos]"))).requestSubmit();
	await until(() => [...document.querySelectorAll("[data-frame=response]")].some((frame) => frame.textContent.includes(answer)));
	const answered = performance.now();
	return [(await until(() => performance.getEntriesByName("first-contentful-paint")[0])).startTime, answered];
})(%q)`

func TestVisit(t *testing.T) {
	answer, _, _ := strings.Cut(record(t).Answers[reads[0].String()], ".")
	site := staticSite(t)
	var paint, result, download series
	for range *rounds {
		t.Run("a new Chromium", func(t *testing.T) {
			var sent atomic.Int64
			front := httptest.NewServer(behindSlowLink(site, &sent))
			t.Cleanup(front.Close)
			p := rig.Open(t, "", rig.PageOptions{Full: true})
			time.Sleep(time.Second) // Chromium is still starting its own services.
			p.Navigate(front.URL + "/?ahora=" + frozen)
			at := rig.Eval[[2]float64](p, fmt.Sprintf(visitor, answer))
			paint.add(at[0])
			result.add(at[1] / 1e3)
			download.add(megabytes(sent.Load()))
		})
		if t.Failed() {
			return
		}
	}
	heading("A first visit at 10 Mbit/s and 40 ms", "Median")
	row("First paint", paint.in("ms"))
	row("First result", result.in("s"))
	row("Downloaded by then", download.in("MB"))
}

// staticSite is the site as a static host with brotli serves it. The files come
// from a native server, but for the one that would tell the page to use that server.
func staticSite(t *testing.T) http.Handler {
	server, _ := serve(t)
	files := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(server.URL)))
	files.ErrorLog = log.New(io.Discard, "", 0) // Closing the browser cuts its downloads.
	mux := http.NewServeMux()
	mux.Handle("/", files)
	mux.Handle("/api/", http.NotFoundHandler())
	mux.Handle("/host.json", http.FileServer(http.Dir(rig.Site(t))))
	return mux
}
