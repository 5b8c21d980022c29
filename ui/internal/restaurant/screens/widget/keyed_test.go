package widget

import (
	"errors"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

func TestOnlyTheKitchensOwnRefusalSettlesARetry(t *testing.T) {
	for _, c := range []struct {
		err          error
		first, retry bool
	}{
		{errors.New("no answer"), false, false},
		{&protocol.Problem{Status: 503}, false, false},
		{&protocol.Problem{Status: 401}, true, false},
		{&protocol.Problem{Status: 429}, true, false},
		{&protocol.Problem{Status: 409}, true, true},
		{&protocol.Problem{Status: 422}, true, true},
	} {
		if first, retry := ProvesNotDone(c.err, false), ProvesNotDone(c.err, true); first != c.first || retry != c.retry {
			t.Errorf("%#v: proves it on a first attempt: %t; on a retry: %t", c.err, first, retry)
		}
	}
}
