package released

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

type object = map[string]any

// anyText stands in a recording for a text whose words may change.
const anyText = "…"

// proseFields hold sentences, or what differs from one build or run to the next.
var proseFields = []string{"command", "description", "detail", "instructions", "message", "text", "title", "version",
	"epoca", "peticion", "respuesta"}

// growingLists may gain items. Every other list but "required" keeps its length and order.
var growingLists = []string{"allow", "avisos", "enum", "supported", "supportedVersions"}

// impliedFields are compared even where they are left out, because adding one
// would change the meaning. Each is looked for in objects that have the field beside.
var impliedFields = []struct {
	beside, name string
	value        any
}{
	{"content", "isError", false},
	{"content", "structuredContent", nil},
	{"properties", "required", []any{}},
	{"limite_min", "cerrada", nil},
}

// withoutProse returns the part of a JSON value that programs may rely on.
func withoutProse(value any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = withoutProse(item)
		}
		return items
	case object:
		fields := object{}
		for _, implied := range impliedFields {
			if value[implied.beside] != nil {
				fields[implied.name] = implied.value
			}
		}
		for name, field := range value {
			fields[name] = withoutProse(field)
			// A menu row's motivo is our sentence, but a ticket's is what a person typed.
			isProse := slices.Contains(proseFields, name) || name == "motivo" && value["fila"] != nil
			if text, _ := field.(string); isProse && text != "" {
				fields[name] = anyText
			}
		}
		return fields
	}
	return value
}

// differences lists where got breaks the promise that want recorded. Objects may gain fields.
func differences(path string, want, got any) []string {
	wantObject, _ := want.(object)
	gotObject, _ := got.(object)
	wantList, _ := want.([]any)
	gotList, _ := got.([]any)
	areLists, field := wantList != nil && gotList != nil, path[strings.LastIndex(path, ".")+1:]
	var found []string
	switch {
	case wantObject != nil && gotObject != nil:
		for _, name := range slices.Sorted(maps.Keys(wantObject)) {
			value, present := gotObject[name]
			if present {
				found = append(found, differences(path+"."+name, wantObject[name], value)...)
			} else {
				found = append(found, path+"."+name+" is missing")
			}
		}
	case areLists && slices.Contains(growingLists, field):
		found = itemsNotIn(gotList, wantList, path+" lost ")
	case areLists && field == "required": // an argument may become optional
		found = itemsNotIn(wantList, gotList, path+" gained ")
	case areLists && len(wantList) == len(gotList):
		for i := range wantList {
			found = append(found, differences(fmt.Sprintf("%s[%d]", path, i), wantList[i], gotList[i])...)
		}
	case encode(want) != encode(got):
		found = append(found, fmt.Sprintf("%s is %.300s, and was %.300s", path, encode(got), encode(want)))
	}
	return found
}

// itemsNotIn returns each of the items that list lacks, after a label.
func itemsNotIn(list, items []any, label string) []string {
	var lacking []string
	for _, item := range items {
		if !slices.ContainsFunc(list, func(other any) bool { return differences("", item, other) == nil }) {
			lacking = append(lacking, label+encode(item))
		}
	}
	return lacking
}

// missingFacts lists the facts that a text does not state. Case does not count,
// and a fact is matched as whole words, so #1 is not found in #10.
func missingFacts(text string, facts []string) []string {
	find := func(words string) []int {
		return regexp.MustCompile(`(?i)(^|[^\pL\d])` + regexp.QuoteMeta(words) + `($|[^\pL\d])`).FindStringIndex(text)
	}
	var missing []string
	for _, fact := range facts {
		words, mustBeAbsent := strings.CutPrefix(fact, "!")
		stated, last := true, -1
		for part := range strings.SplitSeq(words, " < ") {
			at := find(part)
			if at == nil || at[0] <= last {
				stated = false
				break
			}
			last = at[0]
		}
		if stated == mustBeAbsent {
			missing = append(missing, fmt.Sprintf("%q does not hold of: %.1000s", fact, text))
		}
	}
	return missing
}

func TestComparisonAllowsOnlyAdditionsAndProse(t *testing.T) {
	for _, c := range []struct{ was, is, want string }{
		{`{"lineas":[{"cantidad":2}]}`, `{"lineas":[{"cantidad":2,"linea":1}],"efecto":{}}`, ""},
		{`{"detail":"Falta."}`, `{"detail":"Falta la mesa."}`, ""},
		{`{"enum":["lista"]}`, `{"enum":["en_espera","lista"]}`, ""},
		{`{"fila":2,"motivo":"a"}`, `{"fila":2,"motivo":"b"}`, ""},
		{`{"folio":2,"motivo":"a"}`, `{"folio":2,"motivo":"b"}`, `.motivo is "b", and was "a"`},
		{`{"status":409}`, `{"status":422}`, ".status is 422, and was 409"},
		{`{"folio":7}`, `{"folio":"7"}`, `.folio is "7", and was 7`},
		{`{"mas_cancelado":null}`, `{}`, ".mas_cancelado is missing"},
		{`{"detail":"Falta."}`, `{"detail":""}`, `.detail is "", and was "…"`},
		{`{"content":[]}`, `{"content":[],"isError":true}`, ".isError is true, and was false"},
		{`{"properties":{}}`, `{"properties":{},"required":["mesa"]}`, `.required gained "mesa"`},
		{`{"enum":["lista"]}`, `{"enum":["listo"]}`, `.enum lost "lista"`},
		{`{"carta":[]}`, `{"carta":null}`, ".carta is null, and was []"},
		{`{"comandas":[1]}`, `{"comandas":[1,2]}`, ".comandas is [1,2], and was [1]"},
		{`{"comandas":[1,2]}`, `{"comandas":[1,3]}`, ".comandas[1] is 3, and was 2"},
	} {
		was, is := withoutProse(testkit.Decode[any](t, c.was)), withoutProse(testkit.Decode[any](t, c.is))
		if got := strings.Join(differences("", was, is), "; "); got != c.want {
			t.Errorf("from %s to %s: got %q, want %q", c.was, c.is, got, c.want)
		}
	}
}

func TestFacts(t *testing.T) {
	for fact, holds := range map[string]bool{
		"#10": true, "retrasada": true, "#10 < #7": true, "!#1": true,
		"#1": false, "#7 < #10": false, "#7 < #8": false, "!#7": false,
	} {
		if missing := missingFacts("#10: RETRASADA\n#7", []string{fact}); (missing == nil) != holds {
			t.Errorf("%q: got %q", fact, missing)
		}
	}
}
