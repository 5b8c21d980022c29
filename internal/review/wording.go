package review

// This file holds the checks of what a model reads when it chooses a tool.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

type language int

const (
	unknownLanguage language = iota
	english
	spanish
)

// Common words that belong to one language alone. The last are those of the languages
// that are most easily taken for English or Spanish.
const (
	englishWords vocabulary = `the and with from this that by its your are which you when given specified specific
		get gets create creates delete deletes returns retrieve retrieves lists run runs read reads only add send fetch`
	spanishWords vocabulary = "el los las y sus hay cuando úsala úsalo devuelve obtiene muestra"
	foreignWords vocabulary = `der das und ein eine einen für mit oder le les des du une pour dans avec il di della dei gli che
		não um uma da em pelo pela het een voor och att og til dla się và yang untuk için`
)

// languageCues counts the words that give a text's language away.
type languageCues struct{ english, spanish, foreign, all int }

func cuesOf(text []string) (c languageCues) {
	for _, word := range text {
		initial, _ := utf8.DecodeRuneInString(word)
		switch {
		case englishWords.has(word):
			c.english++
		case spanishWords.has(word):
			c.spanish++
		case initial > 'ÿ' || foreignWords.has(word):
			c.foreign++
		}
	}
	c.all = len(text)
	return c
}

func (c *languageCues) add(more languageCues) {
	*c = languageCues{c.english + more.english, c.spanish + more.spanish, c.foreign + more.foreign, c.all + more.all}
}

// language names the one whose cues are frequent, and far outnumber the others'.
func (c languageCues) language() language {
	switch {
	case c.english > 4*(c.spanish+c.foreign) && 25*c.english >= c.all:
		return english
	case c.spanish > 4*(c.english+c.foreign) && 25*c.spanish >= c.all:
		return spanish
	}
	return unknownLanguage
}

// languageOf returns the language of a description. One with no cue at all, such as
// "Resize window", is taken to be in the language of the rest of the list.
func (l *List) languageOf(t *tool) language {
	if c := t.language; c.english+c.spanish+c.foreign == 0 {
		return l.language.language()
	}
	return t.language.language()
}

// Anything that may be advice on when to call counts as such.
const whenWords vocabulary = `when whenever use used useful help helps helpful handy ideal best perfect great essential suitable recommended intended
		prefer preferred instead before after once first always never should must if unless need needs needed want wants asks asked
		better rather deprecated
		cuando cuándo úsala úsalo usa usar úsese utiliza utilízala utilízalo utilizar llámala llámalo útil sirve ideal
		antes después primero siempre nunca si debe debes prefiere necesites necesitas`

const whenPhrases = "call this, call it, call to, call for, good for, for questions, to find out, in order to, so that, so you, en vez, en lugar, para saber"

func (t *tool) saysWhen() bool { return whenWords.in(t.words) || hasPhrase(t.words, whenPhrases) }

func noDescription(t *tool) []Finding {
	if t.fields == nil || t.description != "" {
		return nil
	}
	return []Finding{{}}
}

func neverSaysWhen(list *List) (all []Finding) {
	for _, t := range list.tools {
		if t.description != "" && list.languageOf(t) != unknownLanguage && !t.saysWhen() {
			all = append(all, Finding{Tool: t.label})
		}
	}
	return all
}

// lookAlikes finds tools that have the same description, tools that have the same name and
// arguments and nothing to choose by, and tools of which one says "list" where the other
// says "get". Synonyms count as the same word.
func lookAlikes(list *List) (all []Finding) {
	byDescription, byName, byOutline := map[string]*tool{}, map[string]*tool{}, map[string]*tool{}
	for _, t := range list.tools {
		description := strings.Join(plainly(t.words), " ")
		name := strings.Join(plainly(t.nameWords), " ")
		for _, a := range t.arguments {
			name += "," + protocol.Clip(a.name, maxPathStep)
			if len(name) > maxWording {
				break
			}
		}
		outline := t.outline()
		var alike []Finding
		if twin := byDescription[description]; twin != nil && description != "" && twin.name != t.name {
			alike = found("", "Tiene la misma descripción que %s.", "It has the same description as %s.", Printable(twin.label, maxPathStep))
		} else if twin := byName[name]; twin != nil && twin.name != t.name && !t.saysWhen() && !twin.saysWhen() && list.languageOf(t) != unknownLanguage {
			alike = found("", "Su nombre y sus argumentos dicen lo mismo que los de %s.", "Its name and arguments say the same as those of %s.", Printable(twin.label, maxPathStep))
		} else if twin := byOutline[outline]; twin != nil && description != "" && twin.name != t.name {
			alike = found("", `Su nombre y su descripción son los de %s, salvo por "list" y "get".`, `Its name and description are those of %s, but for "list" and "get".`, Printable(twin.label, maxPathStep))
		}
		if alike != nil {
			alike[0].Tool = t.label
			all = append(all, alike...)
		} else {
			byDescription[description], byName[name], byOutline[outline] = t, t, t
		}
	}
	return all
}

// outline is a tool's name, description and required arguments, with "list" read as "get".
// The two are no synonyms in general: droplet-get takes an id, and droplet-list does not.
func (t *tool) outline() string {
	parts := plainly(slices.Concat(t.nameWords, t.words))
	for i, word := range parts {
		if word == "list" || word == "lists" {
			parts[i] = "get"
		}
	}
	for _, a := range t.arguments {
		if a.required {
			parts = append(parts, a.path)
		}
	}
	return strings.Join(parts, " ")
}

// plainly drops articles, and puts one verb in the place of its synonyms.
func plainly(text []string) (plain []string) {
	for _, word := range text {
		switch word {
		case "a", "an", "the":
			continue
		case "gets", "fetch", "fetches", "retrieve", "retrieves":
			word = "get"
		case "searches", "find", "finds", "lookup":
			word = "search"
		}
		plain = append(plain, word)
	}
	return plain
}
