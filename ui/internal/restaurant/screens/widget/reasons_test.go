package widget

import (
	"slices"
	"testing"

	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func TestAUsualReasonIsStoredInSpanishAndShownInEnglish(t *testing.T) {
	text.Use("en")
	defer text.Use("es")
	for _, r := range slices.Concat(VoidReasons, RemakeReasons, CancelReasons, []Reason{{"Too salty", "Too salty"}}) {
		if stored := StoredReason(r.String()); stored != r.es || ReasonName(stored) != r.en {
			t.Errorf("%q is stored as %q, and shown as %q", r, stored, ReasonName(stored))
		}
	}
}
