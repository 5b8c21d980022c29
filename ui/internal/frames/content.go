package frames

import (
	"cmp"
	"strconv"
	"strings"
)

// A Block is one piece of content: of a tool's result, of a prompt's message or of a resource.
type Block struct {
	Type, Text, URI, MimeType string
	Resource                  *Block // of an embedded resource
}

// ReadBlocks joins the text of some blocks, and names each that is not plain text.
func ReadBlocks(blocks []Block) (joined string, attachments []string) {
	const maxAttachments = 20
	var texts []string
	for _, b := range blocks {
		kind := b.Type
		if b.Resource != nil {
			b = *b.Resource
		}
		if b.Text != "" {
			texts = append(texts, b.Text)
		}
		if kind == "text" || kind == "" && (b.Text != "" || b.URI == "") {
			continue
		}
		name := strings.TrimSpace(cmp.Or(kind, "blob") + " " + b.URI)
		if b.MimeType != "" {
			name += " (" + b.MimeType + ")"
		}
		attachments = append(attachments, Excerpt(name, 200))
	}
	if more := len(attachments) - maxAttachments; more > 0 {
		attachments = append(attachments[:maxAttachments:maxAttachments], "+"+strconv.Itoa(more))
	}
	return strings.Join(texts, "\n"), attachments
}
