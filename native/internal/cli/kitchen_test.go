package cli

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func menuInNewFolder(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "carta.v2.csv")
	testkit.NoError(t, os.WriteFile(path, []byte("nombre,precio\nSope,25\nFlan,60\n"), 0o644))
	return path
}

// startKitchen runs a kitchen for as long as use takes, and returns how it ended and its log.
func startKitchen(t *testing.T, flags kitchenFlags, use func(*kitchen.Kitchen)) (view *kitchen.View, logged string) {
	t.Helper()
	var log strings.Builder
	flags.Kitchen = defaultKitchen
	testkit.NoError(t, testkit.Must(flags.plan()).run(t.Context(), slog.New(slog.NewTextHandler(&log, nil)), func(k *kitchen.Kitchen) (err error) {
		use(k)
		view, err = k.View(t.Context())
		return err
	}))
	return view, log.String()
}

func TestAMenuAloneKeepsItsKitchenAndARestartChangesNothing(t *testing.T) {
	ctx, flags := t.Context(), kitchenFlags{Menu: menuInNewFolder(t)}
	first, logged := startKitchen(t, flags, func(k *kitchen.Kitchen) {
		testkit.Must(k.Place(ctx, kitchen.Order{Table: "7", Items: []kitchen.Item{{Dish: "sope", Quantity: 1}}}))
		testkit.Must(k.EditDish(ctx, "sope", kitchen.DishEdit{PriceCents: new(int64(3000))}))
		testkit.Must(k.AddDish(ctx, "", kitchen.DishEdit{Name: new("Especial")}))
		testkit.Must(k.ImportMenu(ctx, []kitchen.Listing{{Name: "Sope", PriceCents: 2500}, {Name: "Flan", PriceCents: 6500}}, kitchen.ImportOptions{}))
	})
	testkit.Says(t, logged, "kept beside its menu", "carta.v2.db")
	testkit.Must(os.Stat(filepath.Join(filepath.Dir(flags.Menu), "carta.v2.db")))

	second, logged := startKitchen(t, flags, func(*kitchen.Kitchen) {})
	testkit.Says(t, logged, "has not changed")
	if second.Version != first.Version || len(second.Open) != 1 || !slices.Equal(second.Dishes, first.Dishes) {
		t.Errorf("after a restart: version %d, %d tickets and %+v; want %d, 1 and %+v", second.Version, len(second.Open), second.Dishes, first.Version, first.Dishes)
	}
}

func TestOnlyTheDemoAndAKitchenThatAsksForItAreInMemory(t *testing.T) {
	menu := menuInNewFolder(t)
	for flags, want := range map[*kitchenFlags][2]bool{
		{}:                         {true, false},
		{Demo: true, DB: inMemory}: {true, false},
		{Demo: true, Menu: menu}:   {true, false},
		{DB: inMemory}:             {false, true},
		{DB: inMemory, Menu: menu}: {false, true},
	} {
		plan := testkit.Must(flags.plan())
		if got := [2]bool{plan.isDemo(), plan.isTemporary()}; got != want {
			t.Errorf("%+v: demo and temporary are %v, want %v", *flags, got, want)
		}
		startKitchen(t, *flags, func(*kitchen.Kitchen) {})
	}
	if files := testkit.Must(os.ReadDir(filepath.Dir(menu))); len(files) != 1 {
		t.Errorf("beside the menu are %v", files)
	}
	command := stdioCommand{Flags: kitchenFlags{DB: inMemory}}
	testkit.Says(t, strings.Join(testkit.Must(command.args()), " "), "--db :memory:")
}

func TestAKitchenThatCannotBeKeptBesideItsMenuSaysWhatToDo(t *testing.T) {
	menu := menuInNewFolder(t)
	testkit.NoError(t, os.Mkdir(strings.TrimSuffix(menu, "csv")+"db", 0o755))
	_, err := kitchenFlags{Menu: menu}.plan()
	if err == nil {
		t.Fatal("a folder was taken for the database")
	}
	testkit.Says(t, err.Error(), "carta.v2.db", "--db FILE", "--db :memory:")
}

func TestARefusedSettingIsExplainedInTheChosenLanguage(t *testing.T) {
	refusal, _ := errors.AsType[*teach.Refusal](kitchen.Settings{Zone: "Marte"}.Check())
	for tag, want := range map[string]string{"es": refusal.Detail.ES, "en": refusal.Detail.EN} {
		if _, err := (kitchenFlags{TZ: "Marte", Lang: langFlag{tag}}).plan(); err == nil || err.Error() != "--tz: "+want {
			t.Errorf("with --lang %s: %v", tag, err)
		}
	}
}
