package screens

const (
	iconBan    = "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M6 6l12 12"
	iconBell   = "M6 17v-6a6 6 0 0 1 12 0v6l1.5 1.5h-15zM10 21h4"
	iconExpand = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"
	iconShrink = "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5"
	iconMinus  = "M6 12h12"
	iconPlus   = "M6 12h12M12 6v12"
	iconSearch = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20"
)
