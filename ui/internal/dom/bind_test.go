package dom

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// descendants lists all that is under a node, in document order.
func (f *fake) descendants() (all []*fake) {
	for _, kid := range f.kids {
		all = append(append(all, kid), kid.descendants()...)
	}
	return all
}

// wrap puts a node inside a new <font>, which it returns.
func (f *fake) wrap() *fake {
	font := f.parent.insert("<font></font>", f).(*fake)
	font.move(f, nil)
	return font
}

// translate does as a browser's translator: each text becomes a <font> with other words.
func (f *fake) translate() {
	for _, n := range f.descendants() {
		if n.tag == "" && n.parent.tag != "font" {
			n.wrap().setInner("translated " + n.text)
		}
	}
}

func TestATranslatedCardFollowsItsTicket(t *testing.T) {
	card := func(allergy, quantity string) g.Node {
		return h.Li(h.H3(g.Text("Mesa 4")), h.P(h.I(), g.Text(allergy)), h.Button(h.Strong(g.Text(quantity)), h.Span(g.Text("Tacos"))))
	}
	m := mount(card("nuez", "2"))
	for _, next := range [][2]string{{"ajonjolí", "2"}, {"ajonjolí", "3"}, {"soya", "1"}} {
		m.translate()
		m.show(card(next[0], next[1]))
		var words []string
		for _, n := range m.descendants() {
			if n.tag == "" {
				words = append(words, strings.TrimPrefix(n.text, "translated "))
			}
		}
		if want := []string{"Mesa 4", next[0], next[1], "Tacos"}; !slices.Equal(words, want) {
			t.Errorf("the card reads %q, want %q", words, want)
		}
	}
	if heading := m.kids[0].kids[0]; heading.kids[0].tag != "font" {
		t.Errorf("what did not change lost its translation: %s", heading)
	}
}

// stamped is a view in which every element's content depends on the round.
func stamped(r *rand.Rand, depth int, round string) g.Node {
	children := g.Group{g.Text(round)}
	for i := range r.IntN(depth + 1) {
		children = append(children, h.Div(Key(strings.Repeat("k", i+r.IntN(2))), stamped(r, depth-1, round)))
	}
	return children
}

func TestNoEditByOthersOutlivesAChangeOfItsElement(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	edits := []func(n *fake){
		func(n *fake) { n.remove() },
		func(n *fake) { n.wrap() },
		func(n *fake) { n.parent.insert("<aside>added</aside>", n) },
		func(n *fake) { n.parent.move(n, nil) },
		func(n *fake) { n.parent.insert("<aside></aside>", nil); n.remove() }, // as many children as before
		func(n *fake) { n.parent.translate() },
	}
	m := mount(stamped(r, 3, "first"))
	for round := range 1000 {
		for range 3 {
			if all := m.descendants(); len(all) > 0 {
				edits[r.IntN(len(edits))](all[r.IntN(len(all))])
			}
		}
		view := stamped(r, 3, strings.Repeat("x", 1+round%2))
		m.show(view)
		if got, want := m.String(), mount(view).String(); got != want {
			t.Fatalf("round %d:\n got %s\nwant %s", round, got, want)
		}
	}
}

func TestAnAlteredFormKeepsItsFieldsAndHandlers(t *testing.T) {
	var ran string
	form := func(hint string) g.Node {
		return h.Form(h.Input(), h.Button(Click(func() { ran = "keep" })), h.Button(Click(func() { ran = "delete" })), g.Text(hint))
	}
	m := mount(form("one"))
	live := m.kids[0]
	field, keep := live.kids[0], live.kids[1]
	live.insert("<aside></aside>", field)
	field.wrap()
	live.kids[len(live.kids)-1].remove()

	m.tree.handlerFor("click", func(n liveNode) bool { return n.is(live) || n.is(keep) })(Event{})
	if ran != "keep" {
		t.Errorf("the click ran %q", ran)
	}
	if m.show(form("two")); live.kids[0] != field || m.String() != mount(form("two")).String() {
		t.Errorf("the form is %s, and its field was rebuilt: %t", m, live.kids[0] != field)
	}
}
