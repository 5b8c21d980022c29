package order

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
)

// The draft lives in the browser's storage, which all of its tabs share. A tab
// stores each edit, and takes up what another tab stored before it shows, edits or
// sends the draft.

const draftVersion = 2

// allergyMark starts the note in which version 1 sent a line's allergy.
const allergyMark = "Alergia: "

func (o *order) storageKey() string { return "draft:" + o.server.Base }

// load takes up the stored draft if it is not the one that this tab last saw, and
// reports whether it did.
func (o *order) load() bool {
	stored := o.platform.Load(o.storageKey())
	if stored == o.stored || o.server.InTab() {
		return false
	}
	o.stored, o.draft, o.discarded, o.err = stored, draft{}, nil, nil
	switch {
	case json.Unmarshal([]byte(stored), &o.draft) != nil:
		o.draft = draft{}
	case o.draft.Version < draftVersion:
		o.draft.upgrade()
		o.save()
	}
	o.expanded = o.expanded && len(o.draft.Lines) > 0 || o.draft.locked()
	return true
}

// save gives the draft its key and keeps it, unless its kitchen ends with the tab.
func (o *order) save() {
	o.draft.Version = draftVersion
	stored := ""
	switch {
	case len(o.draft.Lines) == 0:
		o.draft.Key = ""
	case o.draft.Key == "":
		o.draft.Key = widget.NewKey()
		fallthrough
	default:
		stored = protocol.JSON(o.draft)
	}
	if !o.server.InTab() {
		o.platform.Store(o.storageKey(), stored)
		o.stored = o.platform.Load(o.storageKey()) // a full storage keeps the draft before
	}
}

// upgrade converts a draft of version 1, which had no version number. There a line's
// mark made its note the allergy, and a draft had a key only once it had been sent.
// Such a draft is locked with the bytes of that attempt, or its retry would be refused.
func (d *draft) upgrade() {
	items := make([]wire.Item, len(d.Lines))
	for i := range d.Lines {
		line := &d.Lines[i]
		items[i] = wire.Item{Dish: line.Dish, Quantity: &line.Quantity, Note: noteOfVersion1(*line)}
		switch {
		case !line.Allergy:
		case utf8.RuneCountInString(line.Note) <= wire.MaxAllergyLength:
			line.Allergen, line.Note = line.Note, ""
		default: // too long for the field, but such a note counts as an allergy too
			line.Allergy, line.Note = false, items[i].Note
		}
	}
	if d.Key != "" {
		d.Sent = protocol.JSON(wire.Order{Table: wire.Label(d.Table), Lines: items})
	}
}

func noteOfVersion1(l draftLine) string {
	note := strings.TrimSpace(l.Note)
	if l.Allergy && !wire.MentionsAllergy(note) {
		return allergyMark + note
	}
	return note
}
