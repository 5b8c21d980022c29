// Package zones loads time zones so that a name means the same on every host.
//
// time.LoadLocation opens a file of that name. A disk that ignores case then
// accepts spellings that every other host refuses, so names are respelled first.
package zones

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // browsers, Workers and Windows have no zone files

	"github.com/tizon-mcp/tizon/internal/prose"
)

// irregularWords are the words of IANA names that are not a capital followed
// by lower case. A test checks them against Go's copy of the database.
var irregularWords = strings.Fields(`ACT BajaNorte BajaSur CDT CET CHAT CST ComodRivadavia DeNoronha DumontDUrville
	EDT EET EST EasterIsland GB GMT HST IN LHI MDT MET MST McMurdo NSW NZ PDT PRC PST ROC ROK SU UCT US UTC WET au es of`)

var (
	word = regexp.MustCompile(`[A-Za-z]+`)

	// notPortable matches an empty or relative part of a path, and the names
	// that only some systems have or that mean the machine's own zone.
	notPortable = regexp.MustCompile(`(^|/)($|[^A-Z])|^(Local|Localtime|Posixrules|Posix|Right)(/|$)`)
)

// Load returns the zone with an IANA name, given in any case. The zone's String
// is the name as IANA spells it.
func Load(name string) (*time.Location, error) {
	canonical := word.ReplaceAllStringFunc(name, respell)
	if notPortable.MatchString(canonical) {
		return nil, fmt.Errorf("unknown time zone %s", prose.Echo(name))
	}
	return time.LoadLocation(canonical)
}

func respell(word string) string {
	for _, irregular := range irregularWords {
		if strings.EqualFold(word, irregular) {
			return irregular
		}
	}
	return strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
}
