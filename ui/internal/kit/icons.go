package kit

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Icons, as stroked paths on a 24 by 24 grid.
const (
	IconAlert    = "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1"
	IconBan      = "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M6 6l12 12"
	IconBell     = "M6 17v-6a6 6 0 0 1 12 0v6l1.5 1.5h-15zM10 21h4"
	IconBook     = "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5v13"
	IconBraces   = "M9 4C5 4 8.5 12 4 12c4.5 0 1 8 5 8M15 4c4 0 .5 8 5 8-4.5 0-1 8-5 8"
	IconChart    = "M4 20h16M7 16v-5M12 16V5M17 16V9"
	IconChevron  = "m9 6 6 6-6 6"
	IconClose    = "M6 6l12 12M18 6 6 18"
	IconCopy     = "M9 9h11v11H9zM5 15H4V4h11v1"
	IconDownload = "M12 4v11m-4-4 4 4 4-4M5 20h14"
	IconEdit     = "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3"
	IconExpand   = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"
	IconFlame    = "M12 3c1 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2.5-4.5 0 1.5.5 2.5 1.5 3 0-4 0-7 2-10z"
	IconKey      = "M7.5 12a4 4 0 1 0 0 8 4 4 0 0 0 0-8M10.5 13 19 4.5M16.5 7l3 3M14 9.5l2 2"
	IconLink     = "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11"
	IconList     = "M9 6h11M9 12h11M9 18h11M4.5 6v.1M4.5 12v.1M4.5 18v.1"
	IconMinus    = "M6 12h12"
	IconPlay     = "M8 5v14l11-7z"
	IconPlug     = "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4"
	IconPlus     = "M6 12h12M12 6v12"
	IconSearch   = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20"
	IconShrink   = "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5"
	IconSliders  = "M4 7h16M4 17h16M9 4v6M15 14v6"
	IconTable    = "M3 8h18M12 8v11M8 19h8M5.5 8V5M18.5 8V5"
	IconTheme    = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 8l4-2.5M12 12.5 19 8.5M12 17l8-4.5"
	IconTicket   = "M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5"
	IconTrash    = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13"
	IconUndo     = "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4"
	IconUpload   = "M12 15V4M8 8l4-4 4 4M5 20h14"
)

// Icon draws a path as a decoration, hidden from screen readers.
func Icon(path string) g.Node {
	return h.SVG(h.Class("icon"), g.Attr("viewBox", "0 0 24 24"), h.Aria("hidden", "true"), g.El("path", g.Attr("d", path)))
}

// Brand is the product's mark and name, as the page's main heading.
func Brand(icon, name string) g.Node {
	return h.H1(h.Class("brand"), Icon(icon), g.Text(name))
}
