package build

// The most that a visitor may download, in bytes of brotli. The check fails a
// build that outgrows one, and the benchmark reports against them.
const (
	PageBudget   = 1_600_000 // the page's module, scripts and styles
	ServerBudget = 2_500_000 // the tab's server
	ReaderBudget = 2_200_000 // its workbook reader, which a first visit does not fetch
)
