package frames

import (
	"encoding/json"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// OutlineLine is one line of indented JSON.
type OutlineLine struct {
	Depth int
	Path  string // the member names that lead to it, such as "/result/isError"
	Name  string // quoted; empty for an array's item and for a closing bracket
	Value string // a whole value, or a bracket
	Comma bool
}

// Outline lays JSON out in lines, keeping members in order and values as they
// were sent. A short value stays on one line. It returns nil for text that is
// not JSON or is too long to study this way.
func Outline(frame string) []OutlineLine {
	const maxBytes, maxLines = 32 << 10, 400
	if len(frame) > maxBytes || !json.Valid([]byte(frame)) {
		return nil
	}
	lines := outline(nil, OutlineLine{Value: strings.TrimSpace(frame)})
	if len(lines) > maxLines {
		return nil
	}
	return lines
}

func outline(lines []OutlineLine, line OutlineLine) []OutlineLine {
	const inlineBytes, maxDepth = 56, 10
	whole := line.Value
	short := len(whole) <= inlineBytes && line.Depth > 0 && line.Path != "/result" && line.Path != "/error"
	if short || line.Depth >= maxDepth || len(whole) <= len("{}") || whole[0] != '{' && whole[0] != '[' {
		return append(lines, line)
	}
	var children []OutlineLine
	for _, m := range readMembers([]byte(whole)) {
		children = append(children, OutlineLine{Path: line.Path + "/" + m.Name, Name: protocol.JSON(m.Name), Value: string(m.raw())})
	}
	if whole[0] == '[' {
		var items []json.RawMessage
		_ = json.Unmarshal([]byte(whole), &items) // Outline has checked it
		for _, raw := range items {
			children = append(children, OutlineLine{Path: line.Path, Value: string(raw)})
		}
	}
	if len(children) == 1 && whole[0] == '[' {
		return outlineOnlyItem(lines, line, children[0].Value)
	}
	closing := OutlineLine{Depth: line.Depth, Value: whole[len(whole)-1:], Comma: line.Comma}
	line.Value, line.Comma = whole[:1], false
	lines = append(lines, line)
	for i, child := range children {
		child.Depth, child.Comma = line.Depth+1, i < len(children)-1
		lines = outline(lines, child)
	}
	return append(lines, closing)
}

// outlineOnlyItem gives an array's brackets no lines of their own.
func outlineOnlyItem(lines []OutlineLine, line OutlineLine, item string) []OutlineLine {
	if item[0] != '{' {
		return append(lines, line)
	}
	start := len(lines)
	line.Value = item
	lines = outline(lines, line)
	lines[start].Value = "[" + lines[start].Value
	lines[len(lines)-1].Value += "]"
	return lines
}
