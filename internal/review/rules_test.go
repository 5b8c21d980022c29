package review

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// sound is a tool that no rule objects to.
const sound = `{"name":"find_book","description":"Finds a book. Use it when someone asks for one.",
	"inputSchema":{"type":"object","properties":{"title":{"type":"string","description":"Part of the title."}}},
	"annotations":{"readOnlyHint":true}}`

// with returns the sound tool with some members replaced. A member that is "absent" is removed.
func with(members string) string {
	var tool, changes map[string]any
	_ = json.Unmarshal([]byte(sound), &tool)
	if err := json.Unmarshal([]byte("{"+members+"}"), &changes); err != nil {
		panic(members)
	}
	maps.Copy(tool, changes)
	maps.DeleteFunc(tool, func(_ string, value any) bool { return value == "absent" })
	return string(testkit.Must(json.Marshal(tool)))
}

func taking(properties string) string {
	return with(`"inputSchema":{"type":"object","properties":{` + properties + `}}`)
}

// requiring returns a tool that declares a title, requires an isbn too, and has some more keywords.
func requiring(more string) string {
	return with(`"inputSchema":{"type":"object","properties":{"title":{}},"required":["title","isbn"]` + more + `}`)
}

func named(name string) string { return with(fmt.Sprintf(`"name":%q`, name)) }

func described(description string) string { return with(fmt.Sprintf(`"description":%q`, description)) }

func hinted(name, description, hints string) string {
	return with(fmt.Sprintf(`"name":%q,"description":%q,"annotations":{%s}`, name, description, hints))
}

func many(n int) string {
	tools := make([]string, n)
	for i := range tools {
		tools[i] = with(fmt.Sprintf(`"name":"find_book_%d","description":"Finds a book on shelf %d. Use it when asked."`, i, i))
	}
	return strings.Join(tools, ",")
}

func reviewOf(tools string) *Report { return Review(testkit.Must(Read(`{"tools":[` + tools + `]}`))) }

func findingsOf(report *Report, rule string) []Finding {
	for _, group := range report.Groups {
		if group.ID == rule {
			return group.Findings
		}
	}
	return nil
}

// Each rule, with lists that break it once, and lists that come close.
var fixtures = map[string]struct{ breaks, keeps []string }{
	"malformed-tool": {
		[]string{with(`"description":null`), with(`"name":"absent"`), with(`"name":7`), `"find_book"`, `null`, with(`"annotations":{"readOnlyHint":"true"}`), with(`"outputSchema":[]`)},
		[]string{with(`"description":"absent"`), with(`"annotations":{"category":3},"outputSchema":{"type":"string"}`)},
	},
	"root-not-object": {
		[]string{with(`"inputSchema":"absent"`), with(`"inputSchema":null`), with(`"inputSchema":{}`), with(`"inputSchema":{"type":"array","items":{}}`), with(`"inputSchema":{"type":["object"]}`)},
		[]string{with(`"inputSchema":{"type":"object"}`)},
	},
	"invalid-schema": {
		[]string{
			taking(`"n":{"type":"int"}`), taking(`"n":"string"`), taking(`"n":{"type":"string","required":true}`), taking(`"n":{"exclusiveMinimum":true}`),
			taking(`"n":{"type":"array","items":[{}]}`), taking(`"n":{"$ref":"#/$defs/gone"}`), taking(`"n":{"$ref":"#/properties/n"}`),
			with(`"inputSchema":{"type":"object","properties":[]}`), with(`"inputSchema":{"type":"object","$ref":"#"}`),
		},
		[]string{
			taking(`"type":{"type":["string","null"]},"required":true,"properties":{"default":{"type":"int"}}`), taking(`"a/b":{},"n":{"$ref":"#/properties/a~1b"}`),
			taking(`"n":{"$ref":"https://example.com/n.json"}`), taking(`"child":{"$ref":"#"}`), taking(`"a":{"anyOf":[{}]},"b":{"$ref":"#/properties/a/anyOf/0"}`),
			with(`"inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"n":{"type":"array","items":[{}]}}}`),
		},
	},
	"invalid-header": {
		[]string{taking(`"a":{"type":"string","x-mcp-header":"A b"}`), taking(`"a":{"type":"number","x-mcp-header":"A"}`), taking(`"a":{"x-mcp-header":"A"},"b":{"x-mcp-header":"a"}`)},
		[]string{taking(`"a":{"type":"string","x-mcp-header":"Shelf-Id"}`)},
	},
	"duplicate-name": {[]string{sound + "," + sound + "," + sound}, []string{sound + "," + named("Find_Book")}},
	"root-union": {
		[]string{with(`"inputSchema":{"type":"object","oneOf":[{"required":["a"]},{"required":["b"]}]}`), with(`"inputSchema":{"anyOf":[{"type":"object"}]}`)},
		[]string{taking(`"anyOf":{"anyOf":[{"type":"string"},{"type":"null"}]}`)},
	},
	"property-name": {
		[]string{taking(`"filter[id]":{}`), taking(`"año":{}`), taking(`"` + strings.Repeat("a", 65) + `":{}`)},
		[]string{taking(`"page.size-2_b":{"properties":{"$in":{}}}`), taking(`"` + strings.Repeat("a", 64) + `":{}`)},
	},
	"array-without-items": {
		[]string{taking(`"tags":{"type":"array"}`), taking(`"tags":{"type":["array","null"]}`), taking(`"a":{"properties":{"tags":{"anyOf":[{"type":"array"}]}}}`), taking(`"grid":{"type":"array","items":{"type":"array"}}`)},
		[]string{taking(`"tags":{"type":"array","items":{}}`), taking(`"a":{"default":{"type":"array"}}`)},
	},
	"tool-name":             {[]string{named("books.find"), named("find book"), named(""), named(strings.Repeat("a", 65))}, []string{named("1-Find_book"), named(strings.Repeat("a", 64))}},
	"server-plus-tool-name": {[]string{named(strings.Repeat("a", 59))}, []string{named(strings.Repeat("a", 58))}},
	"long-name":             {[]string{named(strings.Repeat("a", 48))}, []string{named(strings.Repeat("a", 47)), named(strings.Repeat("a", 59))}},
	"too-many-tools":        {[]string{many(129)}, []string{many(128)}},
	"hatch":                 {hatchTools(true), hatchTools(false)},
	"wrong-hint": {
		[]string{
			hinted("delete_book", "Deletes a book.", `"readOnlyHint":true`), hinted("shelf-createLoan", "Lends a book.", `"readOnlyHint":true`),
			hinted("purge_loans", "Removes old loans.", `"destructiveHint":false`), hinted("loans-list", "List the loans.", `"readOnlyHint":false,"destructiveHint":true`),
			hinted("eliminar_libro", "Da de baja el libro.", `"readOnlyHint":true`),
		},
		[]string{
			hinted("get_delete_policy", "The policy.", `"readOnlyHint":true`), hinted("create_chart", "Generates a chart.", `"readOnlyHint":true`),
			hinted("delete_preview", "What would go.", `"readOnlyHint":true`), hinted("add", "Adds two numbers.", `"readOnlyHint":true`),
			hinted("get_or_create_shelf", "Gets a shelf.", `"destructiveHint":true`), hinted("mailing_list_leave", "Leaves it.", `"destructiveHint":true`),
			hinted("list_loans", "Lists the loans.", `"readOnlyHint":true,"destructiveHint":true`), hinted("delete_book", "Moves a book to the trash.", `"destructiveHint":false`),
		},
	},
	"undeclared-required": {
		[]string{
			requiring(``), requiring(`,"additionalProperties":false`), requiring(`,"anyOf":[{"required":["isbn"]},{"properties":{"year":{}}}]`),
			taking(`"book":{"properties":{"title":{}},"required":["isbn"]}`),
			with(`"inputSchema":{"type":"object","properties":{"a":{"$ref":"#/$defs/b"}},"$defs":{"b":{"properties":{"title":{}},"required":["isbn"]}}}`),
		},
		[]string{
			requiring(`,"additionalProperties":{"type":"string"}`), requiring(`,"additionalProperties":true`), requiring(`,"patternProperties":{"^i":{}}`),
			requiring(`,"allOf":[{"properties":{"isbn":{}}}]`), requiring(`,"$ref":"https://example.com/book.json"`),
			requiring(`,"$ref":"#/$defs/b","$defs":{"b":{"properties":{"isbn":{}}}}`), requiring(`,"if":{},"then":{"properties":{"isbn":{}}}`),
			taking(`"book":{"properties":{"isbn":{},"title":{}},"oneOf":[{"required":["isbn"]},{"required":["title"]}]}`),
			taking(`"a":{"properties":{"isbn":{}}},"b":{"$ref":"#/properties/a"},"c":{"$ref":"#/properties/a","properties":{},"required":["isbn"]}`),
			taking(`"record":{"type":"object","required":["isbn"]}`),
		},
	},
	"unnamed-fields": {
		[]string{taking(`"data":{"type":"object","description":"Any fields to change"}`), taking(`"datos":{"type":"object","additionalProperties":true,"description":"Los campos que cambiar."}`)},
		[]string{
			taking(`"data":{"type":"object","description":"Fields to change: title or year."}`), taking(`"data":{"type":"object","description":"Any JSON object."}`),
			taking(`"data":{"type":"object","description":"Fields to change","properties":{"title":{}}}`), taking(`"data":{"type":"string","description":"Fields to change"}`),
			taking(`"data":{"type":"object","description":"Attributes to set","additionalProperties":{"type":"string"}}`),
			taking(`"data":{"type":"object","description":"Fields to change","examples":[{"title":"Emma"}]}`),
		},
	},
	"no-description": {[]string{with(`"description":null`), with(`"description":"absent"`), described(" \n")}, []string{described("Books.")}},
	"look-alike": {
		[]string{
			sound + "," + named("locate"), hinted("get_book", "Get a book.", "") + "," + hinted("fetchBook", "Returns the record of one book.", ""),
			hinted("list_books", "List books.", "") + `,{"name":"get_books","description":"Get books."}`,
		},
		[]string{
			hinted("list_books", "List books.", "") + `,{"name":"get_books","description":"Get books.","inputSchema":{"properties":{"ids":{}},"required":["ids"]}}`,
			hinted("book_list", "List books.", "") + "," + hinted("book_get", "Get a book.", ""),
			hinted("c_to_f", "Celsius to Fahrenheit.", "") + "," + hinted("f_to_c", "Fahrenheit to Celsius.", ""),
			hinted("get_book", "Get a book.", "") + "," + hinted("get_books", "Get all books.", ""),
			hinted("get_book", "Get a book.", "") + "," + hinted("fetch_book", "Use this instead of get_book for the archive.", ""),
		},
	},
	"no-when": {
		[]string{described("Get a book by its title."), described("Devuelve los libros del estante."), sound + "," + hinted("shelve", "Shelve book", "")},
		[]string{
			described("Gets a book. Call this before lending it."), described("Devuelve los libros. Úsala cuando pregunten por uno."),
			described("Gibt das Buch mit dem Titel zurück."), described("Retourne le livre et son auteur."), described("Retorna um livro pelo título."),
			described("Elimina il libro dal catalogo."), sound + "," + hinted("shelve", "按标题查找一本书。", ""),
		},
	},
	"undescribed-argument": {
		[]string{
			taking(`"isbn":{"type":"string"}`), taking(`"isbn":{"type":"string","title":"Isbn","description":" "}`),
			taking(`"id":{"description":"id"}`), taking(`"bookId":{"description":"The book ID."}`),
		},
		[]string{
			taking(`"id":{"description":"The book's id."}`), taking(`"tags":{"description":"Tags","items":{"description":"One lowercase word."}}`),
			taking(`"state":{"enum":["lent","shelved"]}`), taking(`"isbn":{"anyOf":[{"type":"string","description":"13 digits."},{"type":"null"}]}`),
			taking(`"a":{"description":"An ISBN."},"b":{"$ref":"#/properties/a"}`),
			with(`"description":"Finds a book.\nArgs:\n  isbn: 13 digits","inputSchema":{"type":"object","properties":{"isbn":{"type":"string"}}}`),
		},
	},
	"no-hints": {
		[]string{with(`"annotations":"absent"`), hinted("lend", "Lends.", `"readOnlyHint":false`)},
		[]string{hinted("lend", "Lends.", `"destructiveHint":false`), hinted("delete_book", "Deletes.", `"readOnlyHint":false`)},
	},
	"long-description": {[]string{described(strings.Repeat("a", 2049))}, []string{described(strings.Repeat("é", 2048))}},
	"recursive-schema": {
		[]string{taking(`"child":{"$ref":"#"}`), with(`"inputSchema":{"type":"object","properties":{"t":{"$ref":"#/$defs/t"}},"$defs":{"t":{"items":{"$ref":"#/$defs/t"}}}}`)},
		[]string{taking(`"a":{},"b":{"$ref":"#/properties/a"},"c":{"$ref":"#/properties/a"}`)},
	},
	"gemini-keywords": {[]string{with(`"inputSchema":{"type":"object","additionalProperties":false}`)}, []string{taking(`"additionalProperties":{}`)}},
}

// hatchTools returns the tools that are hatches, or those that only look like one.
func hatchTools(hatch bool) (tools []string) {
	text := func(name, description string) string {
		return fmt.Sprintf(`%q:{"type":"string","description":%q}`, name, description)
	}
	verbs := `"method":{"type":"string","enum":["GET","POST","DELETE"]},`
	for _, c := range []struct {
		hatch                         bool
		name, description, properties string
	}{
		{true, "report", "", `"sql":{"type":"string"}`},
		{true, "monthly_loans", "Counts loans.", text("q", "A SQL SELECT statement.")},
		{true, "runSQLQuery", "", `"query":{"anyOf":[{"type":"string"},{"type":"null"}]}`},
		{true, "query_catalogue", "Queries the MySQL database.", `"query":{"type":"string"}`},
		{true, "batch", "", `"statements":{"type":"array","items":{"type":"string"},"description":"SQL statements to run in order."}`},
		{true, "count_rows", "", text("where", "SQL WHERE clause, without the keyword.")},
		{true, "callGraphQL", "", text("query", "The document.")},
		{true, "graph", "", `"params":{"type":"object","properties":{` + text("cypher", "") + `}}`},
		{true, "search_index", "", `"body":{"type":"object","description":"A whole query DSL object."}`},
		{true, "informe", "", text("texto", "Una condición SQL.")},
		{true, "aggregate", "", `"pipeline":{"type":"array","items":{"type":"object"}}`},
		{true, "summarise", "", `"stages":{"type":"array","items":{},"description":"Such as $match and $group."}`},
		{true, "api_request", "", verbs + text("path", "")},
		{true, "library", "Calls the library's REST API.", text("httpMethod", "GET, POST or PUT.") + "," + text("endpoint", "")},
		{true, "library_get", "Reads any API path.", text("path", "")},
		{true, "library_delete", "", text("path", "The API path, without the host.")},
		{true, "run_cloud_command", "Executes a cloud command.", `"args":{"type":"array","items":{"type":"string"}}`},
		{true, "execute", "Executes a query on the database.", text("query", "")},
		{true, "invoke", "", text("operation", "") + `,"params":{"type":"object"}`},
		{true, "bash", "", text("command", "")},
		{true, "start", "Starts a terminal process.", text("cmd", "")},
		{true, "git", "Runs any git command.", `"args":{"type":"array","items":{"type":"string"}}`},
		{true, "run_code", "", text("code", "")},
		{true, "notebook", "Executes a cell.", text("body", "Python source.")},
		{true, "session", "Clicks, types or runs code. The code may be Bash or Python.", text("code", "")},
		{true, "watch", "", text("entry", "A line, a colon and an expression. The expression is evaluated in the script's scope.")},
		{true, "apply", "", text("manifest", "In YAML.")},

		{false, "search_books", "Searches the PostgreSQL catalogue.", text("query", "What to look for.")},
		{false, "search_docs", "Searches the GraphQL manual.", text("query", "")},
		{false, "ask", "Answers with SQL.", text("query", "A question in natural language.")},
		{false, "validate_sql", "", text("sql", "")},
		{false, "run_saved", "Runs a saved SQL query.", text("query", "The name of the query.") + "," + text("query_id", "")},
		{false, "set_sql_mode", "", text("modes", "SQL modes.") + "," + text("sql_mode", "")},
		{false, "run_report", "Runs the report.", text("code", "The branch's code.") + "," + text("country_code", "")},
		{false, "backtest", "Runs a Python model.", text("stock_code", "") + "," + text("source", "Data source.") + "," + text("python", "The interpreter.")},
		{false, "query", "Runs a query on the vector database.", text("query", "")},
		{false, "file_get", "", text("path", "Where it is.")},
		{false, "get_node", "", text("node", "A GraphQL node ID.")},
		{false, "calculate", "Evaluates a sum.", text("expression", "The expression to evaluate.")},
		{false, "grep", "Runs a search.", text("pattern", "A JavaScript regular expression.")},
		{false, "invoke_lambda", "Runs a Python function.", text("function", "Name of the function.")},
		{false, "create_snippet", "Stores a snippet.", text("code", "Python code.")},
		{false, "run_task", "Runs a task.", text("script", "The npm script to run.")},
		{false, "player", "Runs a command.", `"command":{"type":"string","enum":["play","stop"]}`},
		{false, "player", "Runs a command.", text("command", "One of play and stop.")},
		{false, "get_help", "Describes a CLI command.", text("command", "")},
		{false, "run_pipeline", "Runs a CI pipeline.", text("pipeline", "")},
		{false, "create_monitor", "Creates an HTTP monitor.", verbs + text("url", "")},
		{false, "list_requests", "Lists recorded requests.", verbs + text("url", "")},
		{false, "file_call", "", `"method":{"enum":["get","delete"]},` + text("path", "")},
		{false, "open_page", "Fetches a page.", text("url", "")},
		{false, "deploy", "", `"spec":{"properties":{"jobs":{"items":{"properties":{` + text("command", "The command to run.") + `}}}}}`},
	} {
		if c.hatch == hatch {
			tools = append(tools, with(fmt.Sprintf(`"name":%q,"description":%q,"inputSchema":{"type":"object","properties":{%s}}`, c.name, c.description, c.properties)))
		}
	}
	return tools
}

// These need a running server, and have tests of their own.
var liveRules = []string{"stdout-noise", "false-success", "bare-error", "long-output"}

func TestEveryRuleBothWays(t *testing.T) {
	if groups := reviewOf(sound).Groups; groups != nil {
		t.Fatalf("the sound tool breaks %s", groups[0].ID)
	}
	for _, rule := range Rules {
		cases := fixtures[rule.ID]
		if (cases.breaks == nil || cases.keeps == nil) && !slices.Contains(liveRules, rule.ID) {
			t.Errorf("%s lacks fixtures", rule.ID)
		}
		for want, lists := range [][]string{cases.keeps, cases.breaks} {
			for _, tools := range lists {
				if got := findingsOf(reviewOf(tools), rule.ID); len(got) != want {
					t.Errorf("%s: got %v, want %d findings, in %.400s", rule.ID, got, want, tools)
				}
			}
		}
	}
}

func TestTheTableIsWholeAndWorstFirst(t *testing.T) {
	const essay = "manual/design/"
	order := []Level{Refused, Design, Note}
	if !slices.IsSortedFunc(Rules, func(a, b Rule) int { return slices.Index(order, a.Level) - slices.Index(order, b.Level) }) {
		t.Error("the rules are not in the order of their levels")
	}
	for _, rule := range Rules {
		if slices.Contains([]string{rule.Why.ES, rule.Why.EN, rule.Fix.ES, rule.Fix.EN}, "") || (!strings.HasPrefix(rule.Source, "https://") && !strings.HasPrefix(rule.Source, essay+"#")) {
			t.Errorf("%s lacks a reason, a fix or a source", rule.ID)
		}
		if rule.Level == Design && !vocabulary("few hatch when text errors honest surfaces").has(rule.Challenge) {
			t.Errorf("%s leads to no challenge", rule.ID)
		}
	}
}

func TestAFindingNamesItsToolAndArgument(t *testing.T) {
	report := reviewOf(taking(`"shelves":{"type":"array","items":{"properties":{"tags":{"type":"array"}}}}`) + `,{"inputSchema":{"type":"object"}}`)
	if got := findingsOf(report, "array-without-items"); !slices.Equal(got, []Finding{{Tool: "find_book", Argument: "shelves[].tags"}}) {
		t.Errorf("got %v", got)
	}
	if got := findingsOf(report, "malformed-tool")[0].Tool; got != "#2" {
		t.Errorf("a tool with no name is called %q", got)
	}
}

func TestARefusedNameIsToldItsCharacters(t *testing.T) {
	testkit.Says(t, findingsOf(reviewOf(named("a.b.c d\t")), "tool-name")[0].Detail.EN, `contains “.”, “ ”, “\t”.`)
	testkit.Says(t, findingsOf(reviewOf(taking(`"filter[id]":{}`)), "property-name")[0].Detail.EN, "contains “[”, “]”.")
}

func TestTheCostsNeverHideASingleTool(t *testing.T) {
	for tools, want := range map[int]int{5: 0, 6: 0, 7: 2} {
		report := reviewOf(many(tools))
		named, others, sum := report.Dearest()
		for _, cost := range named {
			sum += cost.ModelTokens
		}
		if others != want || len(named)+others != tools || sum != report.Total.ModelTokens {
			t.Errorf("of %d tools, %d are named and %d are not, with %d tokens in all", tools, len(named), others, sum)
		}
	}
}

func TestWhatIsKnownOnlyOfARunningServer(t *testing.T) {
	report := Review(&List{StrayOutput: "Ready\x1b[0m", Instructions: strings.Repeat("a", 2049)})
	testkit.Says(t, findingsOf(report, "stdout-noise")[0].Detail.EN, `“Ready\x1b[0m”`)
	testkit.Says(t, findingsOf(report, "long-description")[0].Detail.EN, "instructions have 2,049")
}
