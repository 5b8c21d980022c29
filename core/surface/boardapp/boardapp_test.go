package boardapp

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestTheDocumentIsSmall(t *testing.T) {
	if size := len(HTML(lang.English)); size >= 40_000 {
		t.Errorf("the App is %d bytes; its budget is 40,000", size)
	}
}

func TestTheDocumentNeedsNoOtherFileAndWritesNoMarkup(t *testing.T) {
	for _, found := range regexp.MustCompile(`(?m)^import |\b(src|href)=|url\(|\{(version|lang)\}|(inner|outer|Adjacent)HTML`).FindAllString(HTML(lang.English), -1) {
		t.Errorf("the document holds %q", found)
	}
}

func TestACheckoutWithCRLFGivesTheSameBytes(t *testing.T) {
	windows := fstest.MapFS{}
	for _, file := range testkit.Must(sources.ReadDir(".")) {
		windows[file.Name()] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(read(sources, file.Name()), "\n", "\r\n"))}
	}
	if assemble(windows) != document() {
		t.Error("the documents differ")
	}
}

func TestTheHashesAreThoseOfWhatABrowserWillRun(t *testing.T) {
	inside := func(tag string) string {
		return regexp.MustCompile(`(?s)<` + tag + `[^>]*>(.*?)</` + tag).FindStringSubmatch(HTML(lang.Spanish))[1]
	}
	if scriptHash, styleHash := Hashes(); scriptHash != hash(inside("script")) || styleHash != hash(inside("style")) {
		t.Error("a hash is not that of its element's text")
	}
}
