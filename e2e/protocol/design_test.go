package protocol

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/lang"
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

var (
	// The whole surface: a new argument is a design decision, made here.
	surface = map[string][]string{
		"avanzar_pedido":        {"desde", "estacion", "folio", "lineas"},
		"consultar_carta":       {"estacion", "nombre", "solo_agotados"},
		"marcar_disponibilidad": {"disponible", "platillo", "quedan"},
		"pedidos_activos":       {"estacion", "folio", "mesa", "solo_retrasadas"},
		"resumen_del_turno":     {"fecha"},
	}
	saysWhen = regexp.MustCompile(`(Úsala cuando|Call it when) \S+ \S+ \S+`)
	hatch    = regexp.MustCompile(`(?i)\b(sql|query|expresi[oó]n|expression|regex|script|comando|command|json)\b`)
)

// designFaults lists the ways in which tools break the rules of the surface.
func designFaults(tools []definition) (faults []string) {
	if len(tools) != 5 {
		faults = append(faults, fmt.Sprintf("there are %d tools, not five", len(tools)))
	}
	for _, tool := range tools {
		if !saysWhen.MatchString(tool.Description) {
			faults = append(faults, tool.Name+" does not say when to call it")
		}
		if len(tool.Annotations) != 4 || tool.OutputSchema != nil {
			faults = append(faults, tool.Name+" must set the four hints, and no output schema")
		}
		for name, property := range tool.InputSchema.Properties {
			description, _ := property["description"].(string)
			isPlain := slices.Contains([]any{"string", "integer", "boolean"}, property["type"]) ||
				property["type"] == "array" && fmt.Sprint(property["items"]) == "map[type:integer]"
			if !slices.Contains(surface[tool.Name], name) || !isPlain || description == "" || hatch.MatchString(description) {
				faults = append(faults, tool.Name+"."+name+" is a generic hatch, or is not described")
			}
		}
	}
	return faults
}

func TestTheSurfaceKeepsItsDesign(t *testing.T) {
	for _, l := range []lang.Language{lang.Spanish, lang.English} {
		raw, tools := listTools(t, l)
		for _, fault := range designFaults(tools) {
			t.Errorf("%s: %s", l, fault)
		}
		if len(raw) > 5000 {
			t.Errorf("%s: tools/list is %d bytes; its budget is 5,000", l, len(raw))
		}
	}
}

func TestTheDesignChecksCatchEachFault(t *testing.T) {
	for want, spoil := range map[string]func([]definition) []definition{
		"not five": func(tools []definition) []definition { return append(tools, tools[0]) },
		"does not say when": func(tools []definition) []definition {
			tools[0].Description = "Avanza una comanda."
			return tools
		},
		"avanzar_pedido.filtro is a generic hatch": func(tools []definition) []definition {
			tools[0].InputSchema.Properties["filtro"] = map[string]any{"type": "string", "description": "Lo que sea."}
			return tools
		},
		"avanzar_pedido.desde is a generic hatch": func(tools []definition) []definition {
			tools[0].InputSchema.Properties["desde"]["description"] = "Una condición SQL."
			return tools
		},
		"four hints": func(tools []definition) []definition {
			delete(tools[0].Annotations, "openWorldHint")
			return tools
		},
	} {
		_, tools := listTools(t, lang.Spanish)
		testkit.Says(t, strings.Join(designFaults(spoil(tools)), "\n"), want)
	}
}
