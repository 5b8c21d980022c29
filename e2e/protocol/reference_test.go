package protocol

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// examples are the calls that the reference shows, each tool's on a fresh demo.
var examples = []struct {
	tool  string
	calls []string
}{
	{"consultar_carta", []string{`{"nombre":"del mar"}`, `{"estacion":"horno"}`}},
	{"pedidos_activos", []string{`{"mesa":"3"}`, `{"estacoin":"barra"}`}},
	{"resumen_del_turno", []string{`{}`, `{"fecha":"10/11"}`}},
	{"marcar_disponibilidad", []string{`{"platillo":"rib-eye","disponible":true,"quedan":3}`, `{"platillo":"tacos","disponible":false}`}},
	{"avanzar_pedido", []string{
		`{"folio":105,"estacion":"barra","desde":"preparando"}`, `{"folio":105,"estacion":"barra","desde":"preparando"}`,
	}},
}

const generatedMark = "<!-- The rest is generated: go test ./e2e/protocol -run TestToolReference -update -->\n"

func TestToolReference(t *testing.T) {
	path := filepath.Join(rig.Root(), "docs", "tools.md")
	current := string(testkit.Must(os.ReadFile(path)))
	introduction, _, _ := strings.Cut(current, generatedMark)

	var page strings.Builder
	page.WriteString(introduction + generatedMark)
	raw, tools := listTools(t, lang.English)
	spanish, _ := listTools(t, lang.Spanish)
	fmt.Fprintf(&page, "\n## Reference\n\nThe five definitions take %.1f KB of `tools/list` in English, and %.1f KB in Spanish. "+
		"The answers below are the demo's, with `--lang en`, at %s in %s.\n",
		float64(len(raw))/1000, float64(len(spanish))/1000, frozenNow, zone)
	for _, example := range examples {
		writeDefinition(&page, tools[slices.IndexFunc(tools, func(d definition) bool { return d.Name == example.tool })])
		writeExamples(t, &page, example.tool, example.calls)
	}

	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page.String() != current {
		t.Errorf("docs/tools.md is stale. %s", generatedMark)
	}
}

func writeDefinition(page *strings.Builder, tool definition) {
	fmt.Fprintf(page, "\n### %s\n\n> %s\n\n", tool.Name, tool.Description)
	var hints []string
	for _, hint := range slices.Sorted(maps.Keys(tool.Annotations)) {
		hints = append(hints, fmt.Sprintf("`%s: %v`", hint, tool.Annotations[hint]))
	}
	fmt.Fprintf(page, "Hints: %s.\n", strings.Join(hints, ", "))
	if len(tool.InputSchema.Properties) > 0 {
		page.WriteString("\n| Argument | Type | Required | Description |\n|---|---|---|---|\n")
	}
	for _, name := range slices.Sorted(maps.Keys(tool.InputSchema.Properties)) {
		property, required := tool.InputSchema.Properties[name], "no"
		if slices.Contains(tool.InputSchema.Required, name) {
			required = "yes"
		}
		kind := fmt.Sprint(property["type"])
		if choices, ok := property["enum"]; ok {
			kind += ": " + strings.Join(strings.Fields(strings.Trim(fmt.Sprint(choices), "[]")), ", ")
		}
		fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", name, kind, required, property["description"])
	}
}

func writeExamples(t *testing.T, page *strings.Builder, tool string, calls []string) {
	var messages []string
	for _, arguments := range calls {
		messages = append(messages, testkit.ModernToolCall(tool, arguments))
	}
	for i, line := range overStdio(t, lang.English, messages) {
		var reply struct {
			Result struct {
				IsError bool
				Content []struct{ Text string }
			}
		}
		if err := json.Unmarshal([]byte(line), &reply); err != nil || len(reply.Result.Content) != 1 {
			t.Fatalf("not one block of text: %s", line)
		}
		verb := "answers"
		if reply.Result.IsError {
			verb = "is refused"
		}
		if i > 0 && calls[i] == calls[i-1] {
			verb = "a second time " + verb
		}
		fmt.Fprintf(page, "\n`%s` %s:\n\n```text\n%s\n```\n", calls[i], verb, reply.Result.Content[0].Text)
	}
}
