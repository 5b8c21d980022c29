package widget

import (
	"errors"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestOnlyTheKitchensOwnRefusalSettlesARetry(t *testing.T) {
	for _, c := range []struct {
		err          error
		first, retry bool
	}{
		{errors.New("no answer"), false, false},
		{&wire.Problem{Status: 503}, false, false},
		{&wire.Problem{Status: 401}, true, false},
		{&wire.Problem{Status: 429}, true, false},
		{&wire.Problem{Status: 409}, true, true},
		{&wire.Problem{Status: 422}, true, true},
	} {
		if first, retry := ProvesNotDone(c.err, false), ProvesNotDone(c.err, true); first != c.first || retry != c.retry {
			t.Errorf("%#v: proves it on a first attempt: %t; on a retry: %t", c.err, first, retry)
		}
	}
}
