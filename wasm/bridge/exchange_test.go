package bridge_test

import (
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/wasm/bridge"
)

func serve(h http.HandlerFunc, in bridge.Request) bridge.Reply { return bridge.Serve(h, in) }

func TestServeCarriesARequestAndItsReply(t *testing.T) {
	got := serve(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header()["Vary"] = []string{"Origin", "Accept\r\nInjected:yes"}
		w.WriteHeader(http.StatusCreated)
		w.Header().Set("Late", "ignored")
		fmt.Fprint(w, r.Method, " ", r.Host, " ", r.RequestURI, " ", r.ContentLength, " ")
		fmt.Fprint(w, r.Header.Get("Mcp-Name"), " ", string(body))
		bridge.Continue(r.Context(), "/more")
	}, bridge.Request{Method: "PUT", URL: "http://a.example:81/x?y=1", Header: "accept:*/*\nmcp-name:a:b", Body: strings.NewReader("ñ"), Size: 2})

	want := bridge.Reply{
		Status: 201, Header: "Vary:Origin\nVary:Accept  Injected:yes", Body: []byte("PUT a.example:81 /x?y=1 2 a:b ñ"), Next: "/more",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestServeDropsHalfAnAnswer(t *testing.T) {
	for status, cause := range map[int]any{500: "private", 503: http.ErrAbortHandler} {
		got := serve(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "half an answer")
			bridge.Continue(r.Context(), "/more")
			panic(cause)
		}, bridge.Request{Method: "GET", URL: "http://localhost/"})

		body := string(got.Body)
		if got.Status != status || got.Next != "" || !strings.HasPrefix(body, "{") || strings.Contains(body, "private") {
			t.Errorf("got %d %q, continued at %q", got.Status, body, got.Next)
		}
	}
}

func TestServeRefusesAMalformedURL(t *testing.T) {
	got := serve(func(http.ResponseWriter, *http.Request) { t.Error("the handler ran") }, bridge.Request{Method: "GET", URL: "http://localhost/%zz"})
	if got.Status != 400 {
		t.Errorf("status %d, want 400", got.Status)
	}
}
