package kitchen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A DishEdit holds the fields of a dish to set. A nil one stays as it is, so
// two people who change different fields never undo each other.
type DishEdit struct {
	Name, Category, Allergens *string
	PriceCents                *int64
	NoPrice                   *bool

	// These prevail over the category's. Empty or zero goes back to those.
	Station *string
	Minutes *int

	Available *bool
	Left      *int

	// Seen, for EditDish, holds fields as the person saw them before editing. If
	// someone has given one of them yet another value since, the edit is refused.
	Seen *DishEdit
}

// AddDish puts a dish on the menu, after the others of its category. It needs
// only a name; the id is optional. It refuses a dish that is there already.
func (k *Kitchen) AddDish(ctx context.Context, id string, edit DishEdit) (Dish, error) {
	d, err := edit.appliedTo(Dish{ID: givenID(id), Available: true, NoPrice: true})
	if err != nil {
		return Dish{}, err
	}
	return k.saveDish(ctx, edit, func(s *state) (Dish, error) {
		taken := make(map[string]bool, len(s.Listed))
		for _, other := range s.Listed {
			if other.ID == d.ID || exactIdentity(other) == exactIdentity(d) {
				return Dish{}, refuseRepeat(other)
			}
			taken[other.ID] = true
		}
		if len(s.Listed) >= wire.MaxDishes {
			return Dish{}, teach.Refuse(teach.CodeLimit, "La carta ya tiene el límite de %d platillos. Quita alguno primero.",
				"The menu already has the limit of %d dishes. Remove one first.", wire.MaxDishes)
		}
		added := d
		if added.ID == "" {
			giveIDs([]*Dish{&added}, taken)
		}
		return added, nil
	})
}

func refuseRepeat(listed Dish) error {
	return teach.Refuse(CodeDishExists, "Ya está en la carta %s (%s). Cambia ese platillo, o da a este otro nombre.",
		"%s (%s) is already on the menu. Change that dish, or give this one another name.", prose.Quote(listed.Name), listed.ID)
}

// EditDish changes a dish, which keeps its id. Open tickets keep what they copied.
// It refuses to give a dish the name, category and price of another.
func (k *Kitchen) EditDish(ctx context.Context, id string, edit DishEdit) (Dish, error) {
	return k.saveDish(ctx, edit, func(s *state) (Dish, error) {
		at, err := s.listedAt(id)
		if err != nil {
			return Dish{}, err
		}
		edited, err := edit.appliedTo(s.Listed[at])
		if err != nil {
			return Dish{}, err
		}
		if err := s.checkSeen(s.currentMenu().dishes[at], edited, edit.Seen); err != nil {
			return Dish{}, err
		}
		identity := exactIdentity(edited)
		if identity == exactIdentity(s.Listed[at]) {
			return edited, nil // a file with ids may have listed it twice, and each can still be edited
		}
		for _, other := range s.Listed {
			if exactIdentity(other) == identity {
				return Dish{}, refuseRepeat(other)
			}
		}
		return edited, nil
	})
}

// checkSeen refuses an edit that would replace a value which its author has not seen.
func (s *state) checkSeen(served, edited Dish, seen *DishEdit) error {
	if seen == nil {
		return nil
	}
	saw, err := seen.appliedTo(served)
	if err != nil {
		return err
	}
	edited = edited.servedWith(s.Categories[prose.Fold(edited.Category)])
	for _, field := range dishFields {
		if now := field.of(served); now != field.of(saw) && now != field.of(edited) {
			return teach.Refuse(CodeMenuChanged, "Alguien cambió %s de %s mientras lo editabas: ahora es %s. No se guardó nada; revísalo y guarda otra vez.",
				"Someone changed the %s of %s while you were editing it: it is now %s. Nothing was saved; check it and save again.",
				field.name, prose.Quote(served.Name), prose.Quote(fmt.Sprint(now)))
		}
	}
	return nil
}

// RemoveDish takes a dish off the menu, and returns it. Open tickets keep it.
func (k *Kitchen) RemoveDish(ctx context.Context, id string) (Dish, error) {
	var removed Dish
	err := k.command(ctx, func(s *state, _ time.Time) (event, error) {
		at, err := s.listedAt(id)
		if err != nil {
			return nil, err
		}
		removed = s.currentMenu().dishes[at]
		return &dishRemoved{Dish: removed.ID}, nil
	}, nil)
	return valueOrError(removed, err)
}

// listedAt takes only an id, since a name may have just been given to another dish.
func (s *state) listedAt(id string) (int, error) {
	if at, listed := s.dishAt[id]; listed {
		return at, nil
	}
	return 0, teach.Refuse(CodeUnknownDish, "No existe un platillo con id %s; quizá alguien lo quitó. Ids válidos, del más parecido al menos: %s.",
		"There is no dish with the id %s; someone may have removed it. Valid ids, the closest first: %s.",
		prose.Echo(id), cmp.Or(prose.Some(closestDishes(id, s.Listed), len(s.Listed)), lang.T("ninguno", "none")))
}

// saveDish records the dish that decide returns, unless it is so already.
func (k *Kitchen) saveDish(ctx context.Context, edit DishEdit, decide func(*state) (Dish, error)) (Dish, error) {
	var saved Dish
	err := k.command(ctx, func(s *state, _ time.Time) (event, error) {
		var err error
		saved, err = decide(s)
		if err != nil {
			return nil, err
		}
		e := &dishSaved{Dish: saved, Recounted: edit.Left != nil}
		if _, named := s.currentMenu().stationNames[saved.Station]; edit.Station != nil && !named {
			e.StationName = stationName(*edit.Station)
		}
		if at, listed := s.dishAt[saved.ID]; listed && s.Listed[at] == saved && e.StationName == "" && !e.Recounted {
			return nil, nil
		}
		return e, nil
	}, func(s *state, _ time.Time) { saved = s.currentMenu().dishes[s.dishAt[saved.ID]] })
	return valueOrError(saved, err)
}

func (e DishEdit) appliedTo(d Dish) (Dish, error) {
	d.Name, d.Category, d.Allergens = tidy(*cmp.Or(e.Name, &d.Name)), tidy(*cmp.Or(e.Category, &d.Category)), tidy(*cmp.Or(e.Allergens, &d.Allergens))
	switch {
	case e.PriceCents != nil:
		d.PriceCents, d.NoPrice = *e.PriceCents, e.NoPrice != nil && *e.NoPrice
	case e.NoPrice != nil && *e.NoPrice:
		d.PriceCents, d.NoPrice = 0, true
	case e.NoPrice != nil && d.NoPrice:
		return Dish{}, teach.Refuse(teach.CodeInvalid, "Para que deje de estar sin precio, di cuál es.", "To give it a price, say what the price is.")
	}
	setting, err := newCategorySetting(*cmp.Or(e.Station, &d.Station), *cmp.Or(e.Minutes, &d.Minutes))
	if err != nil {
		return Dish{}, err
	}
	if e.Station != nil {
		d.Station, d.OwnStation = setting.Station, setting.Station != ""
	}
	if e.Minutes != nil {
		d.Minutes, d.OwnMinutes = setting.Minutes, setting.Minutes != 0
	}
	switch {
	case e.Left != nil && e.Available != nil && *e.Available != (*e.Left > 0):
		return Dish{}, teach.Refuse(teach.CodeInvalid, "Que esté disponible o no contradice las %d porciones que quedan.",
			"Whether it is available contradicts the %d portions that are left.", *e.Left)
	case e.Left != nil:
		d.count(*e.Left)
		err = checkCount(*e.Left)
	case e.Available != nil && !d.isMarked(*e.Available):
		d.mark(*e.Available)
	}
	return valueOrError(d, cmp.Or(err, d.check()))
}

// dishSaved adds a dish, or replaces the one with its id.
type dishSaved struct {
	Dish        Dish   `json:"dish"`
	StationName string `json:"station_name,omitempty"`
	Recounted   bool   `json:"recounted,omitempty"` // a person gave its count, even if that is the number it had
	journal.Actor
}

func (*dishSaved) Format() (string, int) { return "dish_saved", 1 }

func (e *dishSaved) apply(s *state, _ time.Time) error {
	d := e.Dish
	s.noteEdit(d.ID, &d)
	if at, listed := s.dishAt[d.ID]; listed {
		if before := s.Listed[at]; e.Recounted || before.Available != d.Available || before.Counted != d.Counted || before.Left != d.Left {
			s.recounted(d.ID)
		}
		s.Listed[at] = d
	} else {
		after, category := len(s.Listed), prose.Fold(d.Category)
		for i, other := range s.Listed {
			if prose.Fold(other.Category) == category {
				after = i + 1
			}
		}
		s.Listed = slices.Insert(s.Listed, after, d)
		s.recounted(d.ID)
	}
	if e.StationName != "" {
		s.StationNames = withEntry(s.StationNames, d.Station, e.StationName)
	}
	// A dish that is put back by hand has its own mark, and not the one that it left with.
	s.Retired = slices.DeleteFunc(s.Retired, func(r retiredDish) bool { return r.Dish.ID == d.ID })
	s.indexDishes()
	return nil
}

type dishRemoved struct {
	Dish string `json:"dish"`
	journal.Actor
}

func (*dishRemoved) Format() (string, int) { return "dish_removed", 1 }

func (e *dishRemoved) apply(s *state, _ time.Time) error {
	at, listed := s.dishAt[e.Dish]
	if !listed {
		return fmt.Errorf("there is no dish %s", prose.Echo(e.Dish))
	}
	s.noteEdit(e.Dish, nil)
	s.Listed = slices.Delete(s.Listed, at, at+1)
	s.indexDishes()
	return nil
}

// withEntry sets a key of a map that may be nil, as an empty one is after a checkpoint.
func withEntry[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}
