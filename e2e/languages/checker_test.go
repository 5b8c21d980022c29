package languages

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A checker collects the faults of some source files.
type checker struct {
	files  *token.FileSet
	pairAt map[string][]int // by a function's name, the positions at which es is followed by en
	pairs  int
	faults []string
}

func (c *checker) fault(at ast.Node, what, text string) {
	c.faults = append(c.faults, fmt.Sprintf("%s: %s: %.100q", c.files.Position(at.Pos()), what, text))
}

// findPairFunctions is for ast.Inspect. It notes each function that takes es and en, declared or assigned to a variable.
func (c *checker) findPairFunctions(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.FuncDecl:
		c.notePair(n.Name, n.Type)
	case *ast.AssignStmt:
		name, isName := n.Lhs[0].(*ast.Ident)
		if function, ok := n.Rhs[0].(*ast.FuncLit); ok && isName {
			c.notePair(name, function.Type)
		}
	}
	return true
}

func (c *checker) notePair(function *ast.Ident, signature *ast.FuncType) {
	var names []string
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	if at := slices.Index(names, "es"); at >= 0 && slices.Index(names, "en") == at+1 {
		c.pairAt[function.Name] = append(c.pairAt[function.Name], at)
	}
}

// visit is for ast.Inspect. It looks at every string that is not one of a pair.
func (c *checker) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.File:
		return n.Name.Name != "lang"
	case *ast.CallExpr:
		return c.visitCall(n)
	case *ast.FuncDecl:
		return n.Name.Name != "Error" // Go's error has one language, and goes to logs
	case *ast.SelectorExpr:
		if n.Sel.Name == "ES" {
			c.fault(n, "only the Spanish is used", ".ES")
		}
	case *ast.BasicLit:
		if text, ok := constant(n); ok && looksSpanish(text) && spanishData[text] == "" {
			c.fault(n, "Spanish with no English", text)
		}
	}
	return true
}

func (c *checker) visitCall(call *ast.CallExpr) (descend bool) {
	name := ""
	switch function := call.Fun.(type) {
	case *ast.Ident:
		name = function.Name
	case *ast.SelectorExpr:
		name = function.Sel.Name
	}
	if name == "Same" && len(call.Args) == 1 {
		if text, ok := constant(call.Args[0]); ok && twoWords.MatchString(text) {
			c.fault(call, "lang.Same of a sentence", text)
		}
	}
	// Functions of different packages may share a name. A code may come before the pair, so try the last position first.
	for _, at := range slices.Backward(slices.Sorted(slices.Values(c.pairAt[name]))) {
		if at+1 >= len(call.Args) {
			continue
		}
		es, isConstant := constant(call.Args[at])
		if en, isToo := constant(call.Args[at+1]); isConstant && isToo && !slices.ContainsFunc(call.Args[:at], isSentence) {
			c.checkPair(call, es, en)
			for _, other := range slices.Concat([]ast.Expr{call.Fun}, call.Args[:at], call.Args[at+2:]) {
				ast.Inspect(other, c.visit)
			}
			return false
		}
	}
	if name == "T" && len(call.Args) == 2 && !isSentence(call.Args[0]) { // a pair that is computed
		ast.Inspect(call.Args[1], c.visit)
		return false
	}
	return true
}

func (c *checker) checkPair(at ast.Node, es, en string) {
	c.pairs++
	switch {
	case es == "" || en == "":
		c.fault(at, "one language is empty", es+en)
	case es == en && (len(verbs(es)) == 0 || twoWords.MatchString(es)): // "folio: %s" only wraps a text
		c.fault(at, "the text is the same in both languages", es)
	case !maps.Equal(verbs(es), verbs(en)):
		c.fault(at, "the two formats have different verbs", es)
	case looksSpanish(quotation.ReplaceAllString(en, "")):
		c.fault(at, "the English looks Spanish", en)
	}
}

var (
	commentOrString = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*"|` + "`[^`]*`")
	pairInTemplate  = regexp.MustCompile(`\$\{(t\("[^"]*", "[^"]*"\))\}`)
	betweenPair     = regexp.MustCompile(`^,\s*(en: )?$`)
)

// checkScript wants each Spanish string of a JavaScript file to have an English one straight
// after it, as in t("…", "…") or { es: "…", en: "…" }.
func (c *checker) checkScript(name, script string) {
	script = pairInTemplate.ReplaceAllString(script, "`$1`")
	found := commentOrString.FindAllStringIndex(script, -1)
	isSpanish := func(at []int) bool { return script[at[0]] != '/' && looksSpanish(script[at[0]+1:at[1]-1]) }
	for i, at := range found {
		isPaired := i+1 < len(found) && betweenPair.MatchString(script[at[1]:found[i+1][0]]) && !isSpanish(found[i+1])
		if isSpanish(at) && !isPaired {
			c.faults = append(c.faults, fmt.Sprintf("%s: Spanish with no English: %.100s", name, script[at[0]:at[1]]))
		}
	}
}

// constant returns the value of a string literal, or of a sum of them.
func constant(e ast.Expr) (text string, ok bool) {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil && e.Kind == token.STRING
	case *ast.BinaryExpr:
		left, leftOK := constant(e.X)
		right, rightOK := constant(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

func isSentence(e ast.Expr) bool {
	text, _ := constant(e)
	return strings.Contains(text, " ")
}

var (
	twoWords  = regexp.MustCompile(`\pL{2} \pL{2}`)
	quotation = regexp.MustCompile(`"[^"]*"|“[^”]*”|«[^»]*»|\([^)]*\)`)
	verb      = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)
)

// verbs returns, by the number of each argument that a format uses, the verb that writes it.
func verbs(format string) map[int]string {
	found, argument := map[int]string{}, 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		if n, err := strconv.Atoi(match[1]); err == nil {
			argument = n
		}
		found[argument] = match[2]
		argument++
	}
	return found
}

// spanishWords are common in Spanish sentences, and are neither English nor names on the wire.
var spanishWords = strings.Fields("el la los las de del al que una un con sin por para y o hay se su sus ya ni lo le nada este esta " +
	"existe falta debe puede tiene ningún ninguna ninguno")

// looksSpanish reports whether a text with a space in it has a Spanish word or letter. A
// single word is taken for a name or a key, so one that lacks its English is not caught.
// Nor is an example of JSON a sentence, or a list of words to look for, which starts with a bar.
func looksSpanish(text string) bool {
	if !strings.Contains(text, " ") || strings.HasPrefix(text, `{"`) || text[0] == '|' {
		return false
	}
	return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
		word = strings.Trim(word, `.,:;()"`)
		return slices.Contains(spanishWords, word) || strings.ContainsAny(strings.ReplaceAll(word, "tizón", ""), "áéíóúñ¿¡")
	})
}
