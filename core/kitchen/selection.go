package kitchen

import (
	"fmt"
	"slices"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A Selection is what a step is about: a whole ticket, one station's part of it, or some lines.
type Selection struct {
	Folio   int
	Station string // optional
	Lines   []int  // optional; with a Station, they must be that station's

	// From, if set, is the state in which the caller saw the selection. If it is
	// in another by now, the step is refused.
	From State
}

// A scope is a Selection found on its ticket.
type scope struct {
	ticket  *Ticket
	station string // empty unless one was selected
	named   bool   // the lines were selected one by one
	lines   []Line
	state   State
}

// on finds the selection's lines. It refuses a station or a line that the ticket
// lacks, and lists those that it has.
func (sel Selection) on(t *Ticket) (scope, error) {
	sc := scope{ticket: t, station: prose.Slug(sel.Station), named: sel.Lines != nil}
	if t.State == Cancelled {
		return scope{ticket: t, station: sc.station, state: Cancelled}, nil
	}
	if tidy(sel.Station) != "" && (sc.station == "" || t.stateAt(sc.station) == "") {
		return scope{}, t.unknownStation(sel.Station)
	}
	if sc.named && len(sel.Lines) == 0 {
		return scope{}, teach.Refuse(teach.CodeInvalid, "La lista de líneas está vacía. Quítala para elegir toda la comanda o toda la parte, o di cuáles: %s.",
			"The list of lines is empty. Leave it out to select the whole ticket or the whole part, or say which lines: %s.", t.lineChoices())
	}
	for _, number := range sel.Lines {
		l, err := t.line(number)
		if err != nil {
			return scope{}, err
		}
		if !l.isAt(sc.station) {
			return scope{}, teach.Refuse(teach.CodeInvalid, "La línea %d de la comanda #%d, %s, es de %s y no de %s. Quita la estación, o elige líneas suyas.",
				"Line %d of ticket #%d, %s, belongs to %s and not to %s. Leave out the station, or choose lines of that station.",
				number, t.Folio, prose.Echo(l.Name), l.Station, sc.station)
		}
	}
	for _, l := range t.Lines {
		if l.isAt(sc.station) && (!sc.named || slices.Contains(sel.Lines, l.Number)) {
			sc.lines, sc.state = append(sc.lines, l), sc.state.and(l.State)
		}
	}
	return sc, nil
}

func (t *Ticket) unknownStation(station string) error {
	var parts []string
	for _, p := range t.Parts() {
		parts = append(parts, p.Station+" ("+p.State.Word()+")")
	}
	return teach.Refuse(CodeUnknownStation, "La comanda #%d no lleva nada de la estación %s. Sus partes son: %s.",
		"Ticket #%d has nothing from the station %s. Its parts are: %s.", t.Folio, prose.Echo(station), someOf(parts))
}

// name is the subject of a sentence about the scope, such as "Line 2 of ticket #104".
func (sc scope) name() lang.Text {
	switch {
	case sc.named && len(sc.lines) == 1:
		return lang.F("La línea %d de la comanda #%d", "Line %d of ticket #%d", sc.lines[0].Number, sc.ticket.Folio)
	case sc.named:
		return lang.F("Esa selección de líneas de la comanda #%d", "That selection of lines of ticket #%d", sc.ticket.Folio)
	case sc.station != "":
		return lang.F("La parte de %s de la comanda #%d", "The %s part of ticket #%d", sc.station, sc.ticket.Folio)
	}
	return lang.F("La comanda #%d", "Ticket #%d", sc.ticket.Folio)
}

func (sc scope) stale(from State) error {
	return teach.Refuse(CodeStale, "%s está %s, no %s.%s", "%s is %s, not %s.%s", sc.name(), sc.state.Word(), from.Word(), sc.lineStates())
}

// isMixed reports whether the scope's active lines are in more than one state.
func (sc scope) isMixed() bool {
	return slices.ContainsFunc(sc.lines, func(l Line) bool { return l.State.IsOpen() && l.State != sc.state })
}

// lineStates is a sentence with the state of each line. It is empty if they all have the scope's.
func (sc scope) lineStates() lang.Text {
	if !sc.isMixed() {
		return lang.Text{}
	}
	described := make([]string, len(sc.lines))
	for i, l := range sc.lines {
		described[i] = l.label() + " " + l.State.Word()
	}
	return lang.F(" Sus líneas: %s.", " Its lines: %s.", someOf(described))
}

// label names a line by its number and its dish: 2 ("Rib eye").
func (l Line) label() string { return fmt.Sprintf("%d (%s)", l.Number, prose.Echo(l.Name)) }

func (sc scope) has(state State) bool { return len(sc.numbersIn(state)) > 0 }

func (sc scope) numbersIn(state State) (numbers []int) {
	for _, l := range sc.lines {
		if l.State == state {
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}

// furthestBehind returns the earliest state of an active line.
func (sc scope) furthestBehind() State {
	behind := Ready
	for _, l := range sc.lines {
		if l.State.IsOpen() && l.State.Before(behind) {
			behind = l.State
		}
	}
	return behind
}

// lastStep returns the lines that the latest step into the scope's state moved, and that are
// still there. If that step has been undone there are none, so a retry undoes no earlier one.
func (sc scope) lastStep() (numbers []int) {
	last := 0
	for _, l := range sc.lines {
		if l.State != Held && !sc.state.Before(l.State) {
			last = max(last, l.stepTo(sc.state))
		}
	}
	for _, l := range sc.lines {
		if l.State == sc.state && l.Step() == last {
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}
