package dom

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// fake is a document node that counts what is done to it.
type fake struct {
	tag, text  string
	attrs      map[string]string
	properties map[string]any
	parent     *fake
	kids       []*fake
	edits      *int
}

func (f *fake) build(markup string) []*fake {
	var kids []*fake
	for _, n := range (&parser{src: markup}).siblings() {
		kid := &fake{tag: n.tag, parent: f, edits: f.edits, attrs: map[string]string{}, properties: map[string]any{}}
		if n.tag == "" {
			kid.text = unescaper.Replace(n.markup)
		}
		for name, value := range n.attributes {
			kid.attrs[name] = unescaper.Replace(value)
		}
		kid.kids = kid.build(n.inner)
		kids = append(kids, kid)
	}
	return kids
}

func (f *fake) is(other liveNode) bool { return f == other }

func (f *fake) children() []liveNode {
	nodes := make([]liveNode, len(f.kids))
	for i, kid := range f.kids {
		nodes[i] = kid
	}
	return nodes
}

func (f *fake) setText(text string)                { f.text = text; *f.edits++ }
func (f *fake) setInner(markup string)             { f.kids = f.build(markup); *f.edits++ }
func (f *fake) setAttribute(name, value string)    { f.attrs[name] = value; *f.edits++ }
func (f *fake) removeAttribute(name string)        { delete(f.attrs, name); *f.edits++ }
func (f *fake) setProperty(name string, value any) { f.properties[name] = value }

func (f *fake) remove() {
	f.parent.kids = slices.DeleteFunc(f.parent.kids, func(kid *fake) bool { return kid == f })
	*f.edits++
}

func (f *fake) insert(markup string, before liveNode) liveNode {
	kid := f.build(markup)[0]
	f.move(kid, before)
	return kid
}

func (f *fake) move(child, before liveNode) {
	child.remove()
	at := len(f.kids)
	if before != nil {
		at = slices.Index(f.kids, before.(*fake))
	}
	f.kids, child.(*fake).parent = slices.Insert(f.kids, at, child.(*fake)), f
}

func (f *fake) String() string {
	var b strings.Builder
	b.WriteString("(" + f.tag + strconv.Quote(f.text))
	for _, name := range slices.Sorted(maps.Keys(f.attrs)) {
		b.WriteString(" " + name + "=" + strconv.Quote(f.attrs[name]))
	}
	for _, kid := range f.kids {
		b.WriteString(kid.String())
	}
	return b.String() + ")"
}

type mounted struct {
	*fake
	tree *node
}

func mount(view g.Node) *mounted {
	root := &fake{edits: new(int)}
	m := &mounted{root, &node{live: root}}
	m.show(view)
	return m
}

// show patches the view in and returns how many edits that took.
func (m *mounted) show(view g.Node) int {
	*m.edits = 0
	next := render(view, 0)
	patch(m.tree, next)
	m.tree = next
	return *m.edits
}

func randomView(r *rand.Rand, depth int) g.Node {
	words := []string{"", "a", "b c", `<i x="1">`, "&amp;'", "ñ="}
	var children g.Group
	for range r.IntN(5) {
		word := words[r.IntN(len(words))]
		switch kind := r.IntN(5); {
		case kind == 0 || depth == 0:
			children = append(children, g.Text(word))
		case kind == 1:
			children = append(children, h.Input(h.Value(word), g.If(r.IntN(2) == 0, h.Disabled())))
		case kind == 2:
			children = append(children, h.Span(g.If(word != "", h.Title(word)), randomView(r, depth-1)))
		default:
			children = append(children, h.Div(Key(strconv.Itoa(r.IntN(4))), h.Class(word), randomView(r, depth-1)))
		}
	}
	return children
}

func TestAnySeriesOfPatchesEqualsAFreshRender(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	m := mount(nil)
	for round := range 2000 {
		view := randomView(r, 3)
		m.show(view)
		if got, want := m.String(), mount(view).String(); got != want {
			t.Fatalf("round %d:\n got %s\nwant %s", round, got, want)
		}
		if edits := m.show(view); edits != 0 {
			t.Fatalf("round %d: the same view took %d edits", round, edits)
		}
	}
}

func list(keys ...string) g.Node {
	return h.Ul(g.Map(keys, func(key string) g.Node { return h.Li(Key(key), g.Text(key)) }))
}

func TestKeyedElementsAreMovedAndNotRebuilt(t *testing.T) {
	m := mount(list("a", "b", "c"))
	before := slices.Clone(m.kids[0].kids)
	edits := m.show(list("c", "new", "a"))
	if after := m.kids[0].kids; after[0] != before[2] || after[2] != before[0] {
		t.Errorf("elements were rebuilt: %s", m)
	}
	if edits != 3 {
		t.Errorf("one removal, one move and one insertion took %d edits", edits)
	}
}

func TestAFieldSurvivesASiblingAppearingBeforeIt(t *testing.T) {
	form := func(warn bool) g.Node {
		return h.Form(g.If(warn, h.Div(h.Class("warning"))), h.Div(h.Class("field"), h.Input()))
	}
	m := mount(form(false))
	field := m.kids[0].kids[0]
	m.show(form(true))
	if m.kids[0].kids[1] != field {
		t.Errorf("the field was rebuilt: %s", m)
	}
}

func TestTypedTextIsOverwrittenOnlyByANewValue(t *testing.T) {
	for name, c := range map[string]struct {
		before, after g.Node
		want          any
	}{
		"same value":     {h.Value("a"), g.Group{h.Value("a"), h.Title("x")}, nil},
		"new value":      {h.Value("a"), h.Value(`"b"`), `"b"`},
		"new suggestion": {Suggest("a"), Suggest("b"), nil},
	} {
		m := mount(h.Input(h.Name("n"), c.before))
		input := m.kids[0]
		m.show(h.Input(h.Name("n"), c.after))
		if got := input.properties["value"]; got != c.want {
			t.Errorf("%s: the value written was %v, want %v", name, got, c.want)
		}
	}
}

func TestTheInnermostHandlerOfTheLatestRenderRuns(t *testing.T) {
	var ran string
	view := func(render string) g.Node {
		note := func(who string) g.Node { return Click(func() { ran = who + render }) }
		return h.Div(note("outer"), h.Button(h.Span(), note("first")), h.Button(note("second")), h.P())
	}
	m := mount(view("1"))
	m.show(view("2"))
	outer := m.kids[0]
	for want, target := range map[string]*fake{"first2": outer.kids[0].kids[0], "second2": outer.kids[1], "outer2": outer.kids[2]} {
		onPath := func(n liveNode) bool {
			return n == liveNode(target) || n == liveNode(target.parent) || n == liveNode(outer)
		}
		if m.tree.handlerFor("click", onPath)(Event{}); ran != want {
			t.Errorf("%s ran, want %s", ran, want)
		}
		if m.tree.handlerFor("input", onPath) != nil {
			t.Error("a click handler was chosen for an input event")
		}
	}
}

func TestMessagesGoInsideADialogIfThereIsOne(t *testing.T) {
	message := g.El("p", g.Text("hi"))
	for want, view := range map[string]g.Node{
		"<b></b><p>hi</p>":           g.El("b"),
		"<dialog><p>hi</p></dialog>": g.El("dialog", MessageSlot()),
	} {
		if got := render(WithMessages(message, view), 0).markup; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
