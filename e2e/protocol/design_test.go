package protocol

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/review"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

type definition struct {
	Name, Title, Description string
	Annotations              map[string]any
	OutputSchema             json.RawMessage
	InputSchema              struct {
		Type       string
		Properties map[string]map[string]any
		Required   []string
	}
}

// listTools returns the real binary's tools/list result, raw and decoded.
func listTools(t *testing.T, l lang.Language) (json.RawMessage, []definition) {
	t.Helper()
	var reply struct{ Result json.RawMessage }
	var result struct{ Tools []definition }
	line := overStdio(t, l, []string{`{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{` + testkit.ModernMeta + `}}`})[0]
	if json.Unmarshal([]byte(line), &reply) != nil || json.Unmarshal(reply.Result, &result) != nil {
		t.Fatalf("not a list of tools: %s", line)
	}
	return reply.Result, result.Tools
}

// The whole surface: a new argument is a design decision, made here.
var surface = map[string][]string{
	"avanzar_pedido":        {"desde", "estacion", "folio", "lineas"},
	"consultar_carta":       {"estacion", "nombre", "solo_agotados"},
	"marcar_disponibilidad": {"disponible", "platillo", "quedan"},
	"pedidos_activos":       {"estacion", "folio", "mesa", "solo_retrasadas"},
	"resumen_del_turno":     {"fecha"},
}

// reviewFaults lists all that tizon review finds in a list, its notes included.
func reviewFaults(list json.RawMessage) (faults []string) {
	for _, group := range review.Review(testkit.Must(review.Read(string(list)))).Groups {
		for _, finding := range group.Findings {
			faults = append(faults, fmt.Sprintf("%s: %s.%s %s", group.ID, finding.Tool, finding.Argument, finding.Detail.EN))
		}
	}
	return faults
}

var saysWhen = regexp.MustCompile(`(Úsala cuando|Call it when) \S+ \S+ \S+`)

// designFaults adds what Tizón asks of itself, and would not ask of every server.
func designFaults(list json.RawMessage) []string {
	faults := reviewFaults(list)
	var result struct{ Tools []definition }
	_ = json.Unmarshal(list, &result) // the review has read it
	if len(result.Tools) != 5 {
		faults = append(faults, fmt.Sprintf("there are %d tools, not five", len(result.Tools)))
	}
	for _, tool := range result.Tools {
		if !saysWhen.MatchString(tool.Description) {
			faults = append(faults, tool.Name+" does not say when to call it in the usual words")
		}
		if len(tool.Annotations) != 4 || tool.OutputSchema != nil {
			faults = append(faults, tool.Name+" must set the four hints, and no output schema")
		}
		for name, property := range tool.InputSchema.Properties {
			isPlain := slices.Contains([]any{"string", "integer", "boolean"}, property["type"]) ||
				property["type"] == "array" && fmt.Sprint(property["items"]) == "map[type:integer]"
			if description, _ := property["description"].(string); !slices.Contains(surface[tool.Name], name) || !isPlain || description == "" {
				faults = append(faults, tool.Name+"."+name+" is not one of the surface's plain, described arguments")
			}
		}
	}
	return faults
}

func TestTheSurfaceKeepsItsDesign(t *testing.T) {
	for _, l := range []lang.Language{lang.Spanish, lang.English} {
		raw, _ := listTools(t, l)
		for _, fault := range designFaults(raw) {
			t.Errorf("%s: %s", l, fault)
		}
		if len(raw) > 5000 {
			t.Errorf("%s: tools/list is %d bytes; its budget is 5,000", l, len(raw))
		}
	}
}

func TestTheDesignChecksCatchEachFault(t *testing.T) {
	raw, _ := listTools(t, lang.Spanish)
	for _, c := range []struct{ pattern, replacement, want string }{
		{`"tools":\[`, `"tools":[{"name":"sexta"},`, "not five"},
		{`"description":"[^"]*Úsala cuando(\\.|[^"])*"`, `"description":"Muestra las comandas."`, "no-when: "},
		{`Úsala cuando`, `Sirve si`, "in the usual words"},
		{`"fecha":\{`, `"filtro":{`, "resumen_del_turno.filtro is not one of the surface's"},
		{`("fecha":\{[^}]*"description":")`, `${1}Una condición SQL. `, "hatch: resumen_del_turno.fecha"},
		{`,"openWorldHint":false`, ``, "four hints"},
	} {
		spoiled := regexp.MustCompile(c.pattern).ReplaceAll(raw, []byte(c.replacement))
		testkit.Says(t, strings.Join(designFaults(spoiled), "\n"), c.want)
	}
}
