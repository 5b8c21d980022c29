package review

import (
	"slices"
	"testing"
)

func TestTheWrapperFailsStrictForTheReasonsThatTheLabTeaches(t *testing.T) {
	wrapper := example(t, "wrapper")
	for _, language := range []string{"es", "en"} {
		reviewed(t, 0, "--", wrapper, "--lang", language) // no host refuses it
		r := reviewed(t, 1, "--strict", "--probe", "--", wrapper, "--lang", language)
		if hatches := r.places("hatch"); !slices.Equal(hatches, []string{"api_request.path"}) {
			t.Errorf("%s: the hatches are %v", language, hatches)
		}
		if silent := r.places("no-when"); len(silent) < r.Tools-2 {
			t.Errorf("%s: of %d tools, only these never say when: %v", language, r.Tools, silent)
		}
		for _, rule := range []string{"bare-error", "false-success"} {
			if r.places(rule) == nil {
				t.Errorf("%s: the probes found no %s", language, rule)
			}
		}
	}
}
