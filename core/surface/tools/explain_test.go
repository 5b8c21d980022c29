package tools

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
)

func TestARefusalSaysOnceThatNothingChanged(t *testing.T) {
	for _, code := range []teach.Code{teach.CodeInvalid, teach.CodeLimit, kitchen.CodeClosed, kitchen.CodeStale, kitchen.CodeKitchenFull, journal.CodeRestoring, "a new code"} {
		refusal := teach.Refuse(code, "No.", "No.")
		for _, err := range []error{refusal, advisedRefusal{refusal, lang.Same(" Ask again.")}} {
			if got := explain(err).EN; !strings.HasPrefix(got, "No. Nothing changed.") || strings.Count(got, "Nothing changed") != 1 {
				t.Errorf("%s: got %q", code, got)
			}
		}
	}
}
