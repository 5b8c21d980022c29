package review

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	rules "github.com/tizon-mcp/tizon/internal/review"
)

type jsonReport struct {
	Tools       int           `json:"tools"`
	Bytes       int           `json:"bytes"`
	Tokens      int           `json:"tokens"`
	ModelTokens int           `json:"model_tokens"`
	Findings    []jsonFinding `json:"findings"`
	Costs       []jsonCost    `json:"costs"`
	Calls       []Call        `json:"calls,omitempty"`
	NotLookedAt []string      `json:"not_looked_at"`
}

type jsonFinding struct {
	Rule     string      `json:"rule"`
	Level    rules.Level `json:"level"`
	Tool     string      `json:"tool"`
	Argument string      `json:"argument"`
	Message  string      `json:"message"`
	Fix      string      `json:"fix"`
	Source   string      `json:"source"`
}

type jsonCost struct {
	Tool        string `json:"tool"`
	Bytes       int    `json:"bytes"`
	Tokens      int    `json:"tokens"`
	ModelTokens int    `json:"model_tokens"`
}

// JSON returns the report for a program, with every finding and every tool's cost.
func (o *Outcome) JSON() string {
	report := jsonReport{
		Tools: len(o.Costs), Bytes: o.Total.Bytes, Tokens: o.Total.Tokens, ModelTokens: o.Total.ModelTokens,
		Findings: []jsonFinding{}, Costs: []jsonCost{}, Calls: o.Calls,
	}
	for _, group := range o.Groups {
		for _, f := range group.Findings {
			message := strings.TrimSpace(group.Why.EN + " " + f.Detail.EN)
			report.Findings = append(report.Findings, jsonFinding{group.ID, group.Level, f.Tool, f.Argument, message, group.Fix.EN, sourceOf(group)})
		}
	}
	for _, cost := range o.Costs {
		report.Costs = append(report.Costs, jsonCost(cost))
	}
	for _, omission := range o.Omissions {
		report.NotLookedAt = append(report.NotLookedAt, omission.What.EN)
	}
	encoded, _ := json.MarshalIndent(report, "", "  ") // it holds only texts, numbers and decoded JSON
	return escapeUnprintable(string(encoded)) + "\n"
}

// escapeUnprintable covers what encoding/json lets through and a terminal obeys, such as U+009B.
func escapeUnprintable(encoded string) string {
	var out strings.Builder
	for _, r := range encoded {
		if r == '\n' || unicode.IsPrint(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
