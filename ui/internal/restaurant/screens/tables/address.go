package tables

import (
	"net/url"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
)

// A table has an address of its own, such as #mesas/7. Back then returns from it to the
// list, and a reload stays at it.

func fragmentOf(table string) string { return app.Place(screenID, url.PathEscape(table)) }

// enter shows what the address names. A waiter who comes from another screen, with no
// table named, returns to the one that was in view.
func (s *screen) enter(detail string, arriving bool) {
	table, _ := url.PathUnescape(detail) // the list, if it is malformed
	s.dialog, s.overList = nil, false
	switch {
	case wire.TableKey(table) != "":
		s.show(table)
	case arriving && s.table != "":
		s.app.PushFragment(fragmentOf(s.table))
		s.overList = true
	default:
		s.showList()
	}
}

// open goes to a table. From the list, that is a step in the history.
func (s *screen) open(table string) {
	if s.table == "" {
		s.app.PushFragment(fragmentOf(table))
		s.overList = true
	}
	s.replace(table)
}

// replace shows a table in place of the one in view.
func (s *screen) replace(table string) {
	if s.app.Screen == screenID {
		s.app.SetFragment(fragmentOf(table))
	}
	s.show(table)
}

func (s *screen) show(table string) {
	if table != s.table {
		s.table, s.query, s.ticketPager = table, "", widget.Pager{}
		s.app.Platform.ScrollToTop("#main")
		s.app.Platform.Focus("#tables-name")
	}
}

// back returns to the list, and leaves no entry in the history for the browser's Back to return to.
func (s *screen) back() {
	if s.overList {
		s.app.Platform.Back()
	} else {
		s.app.SetFragment(screenID)
	}
	s.showList()
}

// showList shows the list, at the table that was in view.
func (s *screen) showList() {
	if s.table != "" {
		s.app.Platform.Focus("#" + tileID(s.table))
	}
	s.table, s.overList = "", false
}
