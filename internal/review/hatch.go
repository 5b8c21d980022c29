package review

import (
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A hatch is an argument whose value is a program: the model writes what the call will
// do. So the schema must leave the value open, and the definition must say that it is in
// some language and is run. A name alone rarely says so: most arguments called "query"
// are a search box, most called "code" are a country's or a colour's, and most called
// "method" choose among fixed operations.

const (
	queryLanguages vocabulary = `sql tsql psql ddl dml soql graphql cypher sparql gremlin kusto promql logql traceql nrql dql esql
		spl aql hogql influxql surrealql wiql groq dax mdx dsl`
	databases  vocabulary = "postgres postgresql mysql mariadb sqlite clickhouse bigquery snowflake duckdb redshift"
	queryNouns vocabulary = "query queries statement statements mutation clause condition consulta sentencia"

	codeLanguages vocabulary = "javascript js typescript python ruby lua php perl groovy applescript powershell bash apex"
	codeNouns     vocabulary = "code script scripts snippet program código"
	// These are code only where a language is named. An expression may be a sum, and a function a name.
	maybeCodeNouns vocabulary = "function expression expr source función expresión"

	commandNouns vocabulary = "command commands cmd cmdline argv comando comandos"
	shells       vocabulary = "shell bash sh zsh powershell terminal cli ssh"

	runningVerbs vocabulary = `run runs exec execute executes executed executing eval evaluate evaluates evaluated
		ejecutar ejecuta evaluar evalúa`
	// A tool with one of these in its name takes a program as data.
	inspectingVerbs vocabulary = `validate lint format parse check analyze analyse review explain convert translate transpile
		generate suggest optimize save docs documentation history validar`
	// An argument that is one of these points at a program, or is a fact about it.
	referenceNouns vocabulary = `id ids name names path paths file files filename url uri directory dir slug key endpoint executable interpreter type kind mode modes
		version language dialect description title label comment reason prompt question nombre ruta archivo`
	searchWords vocabulary = "search searches find keyword keywords natural plain semantic vector similarity question term terms buscar búsqueda pregunta"

	// Words that end a description's subject, as "to" does in "The SQL query to run".
	connectives vocabulary = `to for of in on at as by from with that which containing used you e i such whose where will is
		a para de del que en con`
)

// A candidate is an open argument, with the words that say what it takes.
type candidate struct {
	argument
	tool      *tool
	nameWords []string
	sentence  []string // the first of its description
	subject   []string // of that sentence: "the sql query"
}

func hatches(t *tool) (all []Finding) {
	for _, siblings := range t.near {
		for _, a := range siblings {
			if takes := newCandidate(t, a).takes(); takes != (lang.Text{}) {
				all = append(all, Finding{Argument: a.path, Detail: takes})
			}
		}
		if all == nil {
			all = anyRequest(t, siblings)
		}
		if all == nil {
			all = anyPath(t, siblings)
		}
	}
	return all
}

func newCandidate(t *tool, a argument) candidate {
	sentence := firstSentence(a.description())
	for _, label := range []string{"Optional: ", "Required: ", "(Optional) ", "[Optional] "} {
		sentence = strings.TrimPrefix(sentence, label)
	}
	phrase := sentence
	if end := strings.IndexAny(phrase, ",:;("); end >= 0 {
		phrase = phrase[:end]
	}
	subject := words(phrase)
	for i, word := range subject {
		if i > 0 && connectives.has(word) {
			subject = subject[:i]
			break
		}
	}
	return candidate{a, t, nameWords(a.name), words(sentence), subject}
}

// takesText reports whether an argument takes any text, or a list of texts.
func (a argument) takesText() bool {
	all := slices.Concat(a.shapes, a.itemShapes)
	return all.allow("string") && !all.areClosed() || len(a.shapes) > 0 && all.with("type") == nil && !all.areClosed()
}

// takesDocument reports whether an argument takes an object with no declared fields, or a list of them.
func (a argument) takesDocument() bool {
	all := slices.Concat(a.shapes, a.itemShapes)
	return (all.allow("object") || a.shapes.allow("array") && a.itemShapes.with("type") == nil) && !all.declareFields()
}

// listsItsValues reports whether a description does the work of an enum.
func (a argument) listsItsValues() bool {
	return hasPhrase(words(protocol.Clip(a.description(), 600)), `one of, options are, valid values, allowed values, possible values,
		available commands, supported commands, allowed commands, uno de, una de`)
}

// is reports whether the argument's name, or its description, calls it one of some nouns.
func (c candidate) is(nouns vocabulary) bool {
	return nouns.has(last(c.nameWords)) || nouns.has(last(c.subject))
}

// mentions reports whether the argument, or the tool's name or summary, has one of some words.
func (c candidate) mentions(v vocabulary) bool {
	return v.in(c.nameWords, c.sentence, c.tool.nameWords, c.tool.summary)
}

// takes says what kind of program the argument takes, if it takes one.
func (c candidate) takes() (what lang.Text) {
	inspects := inspectingVerbs.in(c.tool.nameWords) && !runningVerbs.in(c.tool.nameWords)
	switch {
	case inspects || c.is(referenceNouns):
	case c.isPipeline():
		what = lang.T("Recibe un pipeline de agregación, que puede leer y combinar cualquier colección.", "It takes an aggregation pipeline, which can read and join any collection.")
	case c.isQuery():
		what = lang.T("Recibe una consulta entera, así que puede hacer cuanto permita la conexión.", "It takes a whole query, so it can do whatever the connection allows.")
		if c.tool.isMarkedReadOnly() || hasPhrase(c.tool.summary, "read only, solo lectura") {
			what = lang.T("Recibe una consulta entera, así que puede leer cuanto vea la conexión.", "It takes a whole query, so it can read whatever the connection sees.")
		}
	case !c.takesText():
	case c.isCommand() && !c.listsItsValues():
		what = lang.T("Recibe un comando, y el modelo decide qué se ejecuta.", "It takes a command, so the model decides what is run.")
	case (c.isCode() || c.holdsCode()) && !c.listsItsValues():
		what = lang.T("Recibe código, que puede hacer cuanto permita el lugar donde se ejecuta.", "It takes code, which can do whatever is allowed where it runs.")
	case c.isManifest():
		what = lang.T("Recibe un manifiesto entero, que puede crear o cambiar cualquier recurso.", "It takes a whole manifest, which can create or change any resource.")
	}
	return what
}

func (c candidate) isQuery() bool {
	if !c.takesText() && !c.takesDocument() || hasPhrase(c.sentence, "not sql, no sql, not a sql, natural language, plain english, lenguaje natural") {
		return false
	}
	if c.is(queryLanguages) || queryLanguages.in(c.subject) && c.is(queryNouns+" expression string script command object body document text") {
		return true
	}
	// Where only the tool names the language, the argument must be the query, and no search box.
	isTheQuery := queryNouns.has(last(c.nameWords)) && c.takesText()
	if !isTheQuery || c.mentions(searchWords) || vocabulary("filter filters").in(c.sentence) {
		return false
	}
	return c.mentions(queryLanguages) || c.mentions(databases) && queryNouns.in(c.tool.nameWords) || c.mentions(databases+" database") && c.mentions(runningVerbs)
}

func (c candidate) isPipeline() bool {
	open := c.takesText() || c.shapes.allow("array") && !c.itemShapes.areClosed()
	return open && c.is("pipeline stages") && (c.mentions("aggregate aggregation agregación") || strings.Contains(c.description(), "$match"))
}

func (c candidate) isCommand() bool {
	looksUp := (readingVerbs + " help man").in(c.tool.nameWords) && !runningVerbs.in(c.tool.nameWords, c.sentence)
	if looksUp || first(c.nameWords) == "sub" || vocabulary("slash bot chat voice palette menu").in(c.sentence, c.tool.summary) {
		return false
	}
	if c.is(commandNouns) {
		return c.mentions(runningVerbs) || c.mentions(shells)
	}
	// A tool that runs one program with any arguments takes a command in all but name.
	return vocabulary("args arguments").has(c.name) && runningVerbs.in(c.tool.summary) && commandNouns.in(c.tool.summary) &&
		(vocabulary("any arbitrary raw cualquier").in(c.tool.summary) || commandNouns.in(c.tool.nameWords)) && len(c.tool.arguments) <= 3 &&
		!slices.ContainsFunc(c.tool.arguments, func(a argument) bool { return commandNouns.has(a.name) })
}

func (c candidate) isCode() bool {
	const somethingElse vocabulary = "regular cron xpath css npm saved stored existing predefined exit status error"
	if !c.mentions(runningVerbs) || !c.is(codeNouns+" "+maybeCodeNouns+" "+codeLanguages) || somethingElse.in(c.nameWords, c.subject) {
		return false
	}
	if (codeLanguages + " " + shells).in(c.nameWords, c.sentence) {
		return true
	}
	// The argument names no language, so it must be the code itself, and not a stock's code or a data source.
	const plain = codeNouns + " " + maybeCodeNouns + " the a an raw init valid complete full el"
	if slices.ContainsFunc(slices.Concat(c.nameWords, c.subject), func(word string) bool { return !plain.has(word) }) {
		return false
	}
	if c.mentions(codeLanguages) {
		return true
	}
	return c.is(codeNouns) && (runningVerbs.in(c.sentence) || codeNouns.in(c.tool.nameWords, c.tool.summary))
}

// holdsCode finds code that is only a part of the value, by what the description says happens to it.
func (c candidate) holdsCode() bool {
	description := protocol.Clip(c.description(), 1000)
	if !strings.Contains(description, "expression is ") && !strings.Contains(description, "code is ") {
		return false
	}
	text := words(description)
	return hasPhrase(text, "expression is evaluated, code is evaluated, code is executed, code is run") &&
		(codeLanguages + " " + codeNouns).in(text) && !vocabulary("regular cron math mathematical").in(text)
}

func (c candidate) isManifest() bool {
	return c.is("manifest manifests manifiesto") && c.mentions("yaml kubernetes k8s") && vocabulary("apply create deploy aplicar").in(c.tool.nameWords)
}

// anyRequest finds the hatch that takes two arguments: a method and a path, or the
// name of an operation and its parameters.
func anyRequest(t *tool, siblings []argument) []Finding {
	// A tool that creates a monitor, or lists past requests, has a method and a URL too.
	const sending vocabulary = "request requests call calls invoke invokes api http rest fetch curl proxy execute executes petición llama llamar"
	if !sending.in(t.nameWords, t.summary) || vocabulary("create update add set delete list search find mock route wait assert expect").in(t.nameWords) || inspectingVerbs.in(t.nameWords) {
		return nil
	}
	named := func(nouns vocabulary, fits func(argument) bool) string {
		for _, a := range siblings {
			if nouns.has(strings.Join(nameWords(a.name), "_")) && fits(a) {
				return a.path
			}
		}
		return ""
	}
	isOpen := func(a argument) bool { return a.takesText() && !a.listsItsValues() }
	path := named("path api_path endpoint api_endpoint url uri route ruta", isOpen)
	if path != "" && named("method http_method verb metodo método", isHTTPMethod) != "" {
		return found(path, "Recibe un método y una ruta, así que alcanza toda la API.", "It takes a method and a path, so it reaches the whole API.")
	}
	operation := named("method operation operation_id tool tool_name", isOpen)
	if operation != "" && vocabulary("request call invoke execute").in(t.nameWords) && named("params parameters arguments args request payload", argument.takesDocument) != "" {
		return found(operation, "Recibe el nombre de cualquier operación, con cualquier parámetro.", "It takes the name of any operation, with any parameters.")
	}
	return nil
}

// anyPath finds a tool that stands for one HTTP method, such as library_get, and takes any path.
func anyPath(t *tool, siblings []argument) []Finding {
	saysAny := hasPhrase(t.summary, "any api, any endpoint, any rest, arbitrary api, arbitrary endpoint, raw api, cualquier ruta")
	isVerb := vocabulary("get post put patch delete request").has(last(t.nameWords)) && len(t.nameWords) <= 3 && !vocabulary("endpoint route path mock").in(t.nameWords)
	if !isVerb && (!saysAny || inspectingVerbs.in(t.nameWords) || reportingWords.in(t.nameWords)) {
		return nil
	}
	for _, a := range siblings {
		if (a.name == "path" || a.name == "endpoint") && a.takesText() && (saysAny || hasPhrase(words(firstSentence(a.description())), "api path, api endpoint")) {
			return found(a.path, "Recibe cualquier ruta de la API.", "It takes any path of the API.")
		}
	}
	return nil
}

func isHTTPMethod(a argument) bool {
	const writes vocabulary = "post put patch delete"
	if values := a.shapes.with("enum").list("enum"); values != nil {
		return slices.ContainsFunc(values[:min(len(values), maxShapes)], func(value any) bool {
			name, _ := value.(string)
			return name == "post" || writes.has(strings.ToLower(name)) && name == strings.ToUpper(name)
		})
	}
	return a.takesText() && (a.description() == "" || (writes + " get http").in(words(firstSentence(a.description()))))
}
