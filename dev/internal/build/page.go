package build

import (
	"errors"
	"html"
	"regexp"
	"strings"

	"github.com/tizon-mcp/tizon/internal/siteheaders"
)

var charsetTag = regexp.MustCompile(`(?i)<meta charset=[^>]*>`)

// renderPage returns index.html. The page carries its own content policy, so
// that the policy also holds on a host that cannot set headers.
func (p product) renderPage(folder, publicURL string) ([]byte, error) {
	var rendered strings.Builder
	if err := p.render(&rendered, folder); err != nil {
		return nil, err
	}
	page := rendered.String()
	at := charsetTag.FindStringIndex(page)
	if at == nil {
		return nil, errors.New("the page has no <meta charset> for the content policy to follow")
	}
	page = page[:at[1]] + `<meta http-equiv="Content-Security-Policy" content="` + siteheaders.PagePolicy(p.app) + `">` + page[at[1]:]
	if publicURL != "" {
		picture := html.EscapeString(strings.TrimSuffix(publicURL, "/") + "/og.png")
		page = strings.ReplaceAll(page, `content="og.png"`, `content="`+picture+`"`)
	}
	return []byte(page), nil
}
