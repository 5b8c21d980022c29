package kitchen_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// TestRandomEditsAndImports interleaves seeded page edits with imports of a file that
// keeps changing. Each import must do exactly what its preview listed, whether the
// kitchen is live, opened from its checkpoint or replayed from its first record; leave
// alone what the file did not change; and do nothing when it is repeated.
func TestRandomEditsAndImports(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(4) {
		f, j := newFaultyFixture(t)
		r := &randomMenu{fixture: f, random: rand.New(rand.NewPCG(seed, 18)), file: slices.Clone(grill), last: grill, seen: seen}
		for step := 1; step <= 400; step++ {
			r.where = fmt.Sprintf("seed %d, step %d", seed, step)
			f.now = f.now.Add(time.Duration(r.random.IntN(120)) * time.Minute)
			if r.random.IntN(5) < 3 {
				onlyRefusals(t, r.editInThePage())
				continue
			}
			file, options := r.nextFile(), kitchen.ImportOptions{Replace: r.random.IntN(25) == 0}
			preview := r.preview(f.Kitchen, file, options)
			if step%10 == 0 {
				j.checkpoint = func(c *journal.Checkpoint) { *c = journal.Checkpoint{} }
				same(t, r.where+": the preview after a replay", r.preview(f.reopen(), file, options), preview)
				j.checkpoint = nil
				f.Kitchen = f.reopen()
			}
			r.importAndCheck(file, options, preview)
			if t.Failed() {
				return
			}
		}
		same(t, "a checkpoint was used", testkit.Must(j.LoadCheckpoint(t.Context())).Seq > 0, true)
	}
	same(t, fmt.Sprint("fields and cases that came up, of ", seen), len(seen), 15)
}

type randomMenu struct {
	*fixture
	random     *rand.Rand
	where      string
	file, last []kitchen.Listing // the owner's full file, and what was last imported
	seen       map[string]int
}

// pageSuffix ends a name that was changed in the page, so that the dish's row can still be found.
const pageSuffix = " de la casa"

func oneOf[T any](r *randomMenu, choices ...T) T { return choices[r.random.IntN(len(choices))] }

func (r *randomMenu) name() string {
	return oneOf(r, "Tacos", "Sopa", "Flan", "Café") + oneOf(r, "", " verde", " especial")
}
func (r *randomMenu) category() string  { return oneOf(r, "Cortes", "Postres", "Bebidas", "Otros", "") }
func (r *randomMenu) station() string   { return oneOf(r, "", "barra", "horno", "parrilla") }
func (r *randomMenu) minutes() int      { return oneOf(r, 0, 5, 20) }
func (r *randomMenu) allergens() string { return oneOf(r, "", "nuez", "leche") }
func (r *randomMenu) price() int64      { return oneOf[int64](r, 4000, 5000, 6000) }

func (r *randomMenu) editInThePage() error {
	ctx, dishes := r.t.Context(), r.view().Dishes
	if len(dishes) == 0 || r.random.IntN(15) == 0 {
		name := oneOf(r, r.name(), fmt.Sprint("Menú ", r.random.IntN(4)))
		if slices.ContainsFunc(r.last, func(l kitchen.Listing) bool { return l.Name == name }) {
			return nil // checkMerged finds a row's dish by its name
		}
		return failure(r.AddDish(ctx, "", kitchen.DishEdit{Name: &name, Category: new(r.category()), PriceCents: new(r.price())}))
	}
	d := oneOf(r, dishes...)
	switch r.random.IntN(10) {
	case 0:
		return failure(r.RemoveDish(ctx, d.ID))
	case 1:
		return failure(r.EditCategory(ctx, d.Category, new(r.station()), new(r.minutes())))
	case 2:
		return failure(r.SetAvailability(ctx, d.ID, !d.Available))
	}
	return failure(r.EditDish(ctx, d.ID, oneOf(r, []kitchen.DishEdit{
		{Name: new(strings.TrimSuffix(d.Name, pageSuffix) + pageSuffix)}, {Category: new(r.category())}, {PriceCents: new(r.price())},
		{Station: new(r.station())}, {Minutes: new(r.minutes())}, {Allergens: new(r.allergens())}, {Left: new(r.random.IntN(5))},
	}...)))
}

// nextFile changes the owner's file a little, and returns it, its price list, or a wrong file.
func (r *randomMenu) nextFile() []kitchen.Listing {
	for range r.random.IntN(4) {
		r.changeFile()
	}
	file := slices.Clone(r.file)
	switch r.random.IntN(10) {
	case 0:
		return []kitchen.Listing{{Name: "Tornillo", PriceCents: 100}}
	case 1, 2:
		withCategories := r.random.IntN(2) == 0
		for i, l := range file {
			file[i] = kitchen.Listing{Name: l.Name, PriceCents: l.PriceCents, NoPrice: l.NoPrice, Category: map[bool]string{true: l.Category}[withCategories]}
		}
	}
	return file
}

func (r *randomMenu) changeFile() {
	at, name := r.random.IntN(len(r.file)), r.name()
	l := &r.file[at]
	isFree := !slices.ContainsFunc(r.file, func(other kitchen.Listing) bool { return other.Name == name })
	switch n := r.random.IntN(11); {
	case n < 2 && isFree:
		r.file = slices.Insert(r.file, at, kitchen.Listing{Name: name, Category: r.category(), PriceCents: r.price(), Station: r.station()})
	case n == 2 && isFree:
		l.Name = name
	case n == 3 && len(r.file) > 3:
		r.file = slices.Delete(r.file, at, at+1)
	case n == 4:
		l.Category = r.category()
	case n == 5:
		from, to := l.Category, r.category()
		for i := range r.file {
			if r.file[i].Category == from {
				r.file[i].Category = to
			}
		}
	case n == 6:
		l.Station, l.Minutes, l.Allergens = r.station(), r.minutes(), r.allergens()
	case n == 7:
		l.SoldOut, l.OnSale = !l.SoldOut, l.SoldOut
	default:
		l.PriceCents = oneOf(r, 0, r.price(), r.price())
		l.NoPrice = l.PriceCents == 0
	}
}

func (r *randomMenu) preview(k *kitchen.Kitchen, file []kitchen.Listing, options kitchen.ImportOptions) string {
	options.Preview = true
	return string(testkit.Must(json.Marshal(testkit.Must(k.ImportMenu(r.t.Context(), file, options)))))
}

func (r *randomMenu) importAndCheck(file []kitchen.Listing, options kitchen.ImportOptions, preview string) {
	t, before := r.t, r.view().Dishes
	report := testkit.Must(r.ImportMenu(t.Context(), file, options))
	after := r.view().Dishes
	same(t, r.where+": the report", string(testkit.Must(json.Marshal(report))), preview)
	same(t, r.where+": the menu is the report's", slices.Equal(after, report.Dishes), true)
	r.checkListed(report, before, after)
	if options.Replace {
		r.checkReplaced(file, after)
	} else {
		r.checkMerged(file, report, before, after)
	}

	version := r.Journal.Version()
	again := testkit.Must(r.ImportMenu(t.Context(), file, options))
	same(t, r.where+": a second import", fmt.Sprint(again.Unchanged, len(again.Changes)+len(again.Added)+len(again.Removed), r.Journal.Version()), fmt.Sprint(true, 0, version))
	r.last = file
	for what, n := range map[string]int{
		"rename": len(report.CarriedRenames), "category rename": len(report.CarriedCategories), "undone edit": len(report.UndoneEdits), "kept edit": len(report.KeptEdits),
	} {
		if n > 0 {
			r.seen[what]++
		}
	}
}

func shownFields(d kitchen.Dish) map[string]any {
	return map[string]any{
		"nombre": d.Name, "categoria": d.Category, "precio_centavos": d.PriceCents, "sin_precio": d.NoPrice, "estacion": d.Station,
		"minutos": d.Minutes, "alergenos": d.Allergens, "disponible": d.Available, "quedan": map[bool]any{true: d.Left}[d.Counted],
	}
}

// checkListed holds that the report lists every difference between two menus, and no other.
func (r *randomMenu) checkListed(report kitchen.Import, before, after []kitchen.Dish) {
	var added, removed []kitchen.Dish
	var differ, listed []string
	for _, d := range before {
		if !slices.ContainsFunc(after, func(other kitchen.Dish) bool { return other.ID == d.ID }) {
			removed = append(removed, d)
		}
	}
	for i, d := range after {
		same(r.t, r.where+": the first dish with id "+d.ID, slices.IndexFunc(after, func(other kitchen.Dish) bool { return other.ID == d.ID }), i)
		at := slices.IndexFunc(before, func(other kitchen.Dish) bool { return other.ID == d.ID })
		if at < 0 {
			added = append(added, d)
			continue
		}
		was := shownFields(before[at])
		for field, is := range shownFields(d) {
			if is != was[field] {
				differ = append(differ, fmt.Sprintln(d.ID, field, was[field], is))
			}
		}
	}
	for _, c := range report.Changes {
		listed = append(listed, fmt.Sprintln(c.ID, c.Field, c.Before, c.After))
		r.seen[c.Field]++
	}
	slices.Sort(differ)
	slices.Sort(listed)
	same(r.t, r.where+": changes", fmt.Sprint(listed), fmt.Sprint(differ))
	same(r.t, r.where+": added", ids(report.Added), ids(added))
	same(r.t, r.where+": removed", ids(report.Removed), ids(removed))
}

func (r *randomMenu) checkReplaced(file []kitchen.Listing, after []kitchen.Dish) {
	r.seen["replace"]++
	var got, want []string
	for _, d := range after {
		got = append(got, fmt.Sprintln(d.Name, d.Category, d.PriceCents, d.NoPrice, d.Station, d.Minutes, d.Allergens))
	}
	for _, l := range file {
		want = append(want, fmt.Sprintln(l.Name, l.Category, l.PriceCents, l.NoPrice, cmp.Or(strings.ToLower(l.Station), "cocina"), cmp.Or(l.Minutes, 15), l.Allergens))
	}
	same(r.t, r.where+": the menu that a file replaced", fmt.Sprint(got), fmt.Sprint(want))
}

// checkMerged holds each dish that both files list to the rule: what the file changed is
// as it says, and the rest is as it was. It also holds that the page's own dishes stay.
func (r *randomMenu) checkMerged(file []kitchen.Listing, report kitchen.Import, before, after []kitchen.Dish) {
	for _, d := range report.Removed {
		same(r.t, r.where+": the page's "+d.Name+" left", strings.HasPrefix(d.Name, "Menú"), false)
	}
	for _, row := range file {
		at := slices.IndexFunc(r.last, func(l kitchen.Listing) bool { return l.Name == row.Name })
		was, is := dishesNamed(before, row.Name), dishesNamed(after, row.Name)
		if at < 0 || len(was) > 1 || len(is) > 1 {
			continue // a new row has no past, and a namesake added in the page hides which dish is the row's
		}
		if last := r.last[at]; len(was) == 1 && len(is) == 1 {
			r.checkFields(last, row, was[0], is[0])
		} else if last == row && row.Category != "" || len(was) == 1 { // a blank category means different things in different files
			r.seen["stays removed"]++
			same(r.t, r.where+": dishes named "+row.Name, len(is), len(was))
		}
	}
}

func (r *randomMenu) checkFields(last, row kitchen.Listing, was, is kitchen.Dish) {
	check := func(field string, inLast, inFile, unstated any) {
		where, want := r.where+": "+field+" of "+is.ID, shownFields(was)[field]
		switch {
		case inFile == unstated || inFile == inLast:
		case inLast == unstated:
			return // it depends on a still earlier file
		default:
			want = inFile
		}
		same(r.t, where, shownFields(is)[field], want)
	}
	check("nombre", last.Name, row.Name, nil)
	check("precio_centavos", last.PriceCents, row.PriceCents, nil)
	check("alergenos", last.Allergens, row.Allergens, "")
	// A dish that was never given a station or minutes takes those of a category that it joins.
	if was.Station != "cocina" || was.Category == is.Category {
		check("estacion", strings.ToLower(last.Station), strings.ToLower(row.Station), "")
	}
	if was.Minutes != 15 || was.Category == is.Category {
		check("minutos", last.Minutes, row.Minutes, 0)
	}
	if row.SoldOut == last.SoldOut && row.OnSale == last.OnSale || !row.SoldOut && !row.OnSale {
		same(r.t, r.where+": the stock of "+is.ID, fmt.Sprint(is.Available, is.Counted, is.Left), fmt.Sprint(was.Available, was.Counted, was.Left))
	}
}

func dishesNamed(dishes []kitchen.Dish, name string) []kitchen.Dish {
	return slices.DeleteFunc(slices.Clone(dishes), func(d kitchen.Dish) bool { return strings.TrimSuffix(d.Name, pageSuffix) != name })
}
