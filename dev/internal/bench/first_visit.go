package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/tizon-mcp/tizon/internal/browser"
)

// visitor wraps a script that uses a page until it shows an answer, and gives
// the milliseconds from navigation to the first paint and to that moment.
const visitor = `(async (answer) => {
	const until = async (find) => {
		for (let found; ; await new Promise((resolve) => setTimeout(resolve, 10))) if ((found = find())) return found;
	};
	%s
	const answered = performance.now();
	return [(await until(() => performance.getEntriesByName("first-contentful-paint")[0])).startTime, answered];
})(%s)`

// siteFirstResult first makes sure that what was painted is the opening: the
// modules, which alone can make a form, have not run yet.
const siteFirstResult = `
	await until(() => performance.getEntriesByName("first-contentful-paint")[0]);
	const reads = [...document.querySelectorAll(".opening-story")].some((story) => story.checkVisibility());
	if (!reads || bench.listedAt) throw new Error("the first paint is not the prerendered opening");
	(await until(() => document.querySelector("form[data-tool=pedidos_activos]"))).requestSubmit();
	await until(() => [...document.querySelectorAll("[data-frame=response]")].some((frame) => frame.textContent.includes(answer)));`

type firstVisit struct {
	name, url, script string
	paint, result     series
}

func measureFirstVisit(l *lab) error {
	s, err := l.script()
	if err != nil {
		return err
	}
	server, err := l.serve()
	if err != nil {
		return err
	}
	site, err := l.staticSite(server)
	if err != nil {
		return err
	}
	inspectorURL, err := l.hostInspector(server.url + "/api/mcp")
	if err != nil {
		return err
	}
	tizon := &firstVisit{name: "the static site", url: l.host(behindSlowLink(site)) + "/?ahora=" + frozenText, script: siteFirstResult}
	inspector := &firstVisit{name: "the Inspector", url: inspectorURL, script: inspectorFirstResult}
	visits := []*firstVisit{tizon, inspector}
	heading, _, _ := strings.Cut(s.Answers[reads[0].String()], ".")
	if err := l.takeTurns(l.slowRounds(), len(visits), func(i int) error { return visits[i].measure(l, heading) }); err != nil {
		return err
	}

	rows := [][]string{{"At 10 Mbit/s and 40 ms", "First paint", "First result"}}
	for _, v := range visits {
		rows = append(rows, []string{v.name, v.paint.in("ms"), v.result.in("ms")})
	}
	l.table(rows)
	l.atMost("First visit: the opening reads", tizon.paint.median(), 500, "ms")
	l.within("First visit: the first result against the Inspector's", tizon.result.over(inspector.result), 0.7)
	return nil
}

func (v *firstVisit) measure(l *lab, answer string) error {
	quoted, _ := json.Marshal(answer) // a string always encodes
	return l.visit(v.url, func(ctx context.Context) error {
		at, err := browser.Eval[[2]float64](ctx, fmt.Sprintf(visitor, v.script, quoted))
		if err != nil {
			return fmt.Errorf("%s: %w", v.name, err)
		}
		v.paint.add(at[0])
		v.result.add(at[1])
		return nil
	})
}

// staticSite is the site as a static host with brotli serves it. The files come
// from a native server, but for the one that would tell the page to use that server.
func (l *lab) staticSite(server *process) (http.Handler, error) {
	files, err := proxyTo(server.url)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/", files)
	mux.Handle("/api/", http.NotFoundHandler())
	mux.Handle("/host.json", http.FileServer(http.Dir(filepath.Join(l.dist, "site"))))
	return mux, nil
}
