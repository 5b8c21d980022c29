package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/native/internal/store"
)

const defaultKitchen = "principal"

// maxDemoBytes bounds the journal of the demo in memory.
const maxDemoBytes = 32 << 20

// kitchenFlags say which kitchen a server runs, and how.
type kitchenFlags struct {
	DB       string `name:"db" placeholder:"FILE|URL" help:"Keep the kitchen in this SQLite file, or at this postgres:// URL."`
	Kitchen  string `default:"principal" placeholder:"ID" help:"Which of the database's kitchens to run (default: principal)."`
	Menu     string `placeholder:"FILE" help:"Import this .xlsx, CSV, TSV or JSON menu at start. Ids, sold-out marks and tickets are kept."`
	Demo     bool   `help:"Seed the demo restaurant into --db, if its kitchen is empty."`
	TZ       string `name:"tz" placeholder:"ZONE" help:"Set the kitchen's time zone (at first America/Mexico_City)."`
	Cutoff   string `placeholder:"HH:MM" help:"Set the hour at which a shift begins (at first 04:00)."`
	Currency string `placeholder:"CODE" help:"Set the currency of prices (at first MXN)."`
	Now      string `placeholder:"RFC3339" help:"Freeze the clock at this time, for demos and tests."`
	NoApp    bool   `help:"Leave out the MCP App, for a host that announces the board and then shows nothing."`

	Layout layoutFlags `embed:""`
}

// A kitchenPlan is the flags, checked. Making it changes nothing, so a mistake
// in one flag never leaves another half applied.
type kitchenPlan struct {
	kitchenFlags
	settings kitchen.Settings
	clock    func() time.Time
	menu     *menu.Report
}

func (f kitchenFlags) plan() (plan kitchenPlan, err error) {
	plan = kitchenPlan{kitchenFlags: f, clock: time.Now, settings: kitchen.Settings{Zone: f.TZ, Cutoff: f.Cutoff, Currency: f.Currency}}
	plan.Demo = f.Demo || f.DB == "" && f.Menu == ""
	for flag, setting := range map[string]kitchen.Settings{"--tz": {Zone: f.TZ}, "--cutoff": {Cutoff: f.Cutoff}, "--currency": {Currency: f.Currency}} {
		if err := setting.Check(); err != nil {
			return plan, fmt.Errorf("%s: %w", flag, err)
		}
	}
	if f.Now != "" {
		frozen, ok := wire.ParseFrozenTime(f.Now)
		if !ok {
			return plan, fmt.Errorf("--now: %q is not an RFC 3339 time from 1970-01-02 to the year 8999, such as 2026-03-14T20:30:00Z", f.Now)
		}
		plan.clock = func() time.Time { return frozen }
	}
	if f.DB != "" {
		if err := store.Check(f.DB); err != nil {
			return plan, err
		}
	}
	if f.Menu != "" {
		plan.menu, err = readMenuFile(f.Menu, f.Layout)
	} else if f.Layout.Sheet != "" || len(f.Layout.Column) > 0 {
		err = errors.New("--column and --sheet describe a menu file; give it with --menu FILE")
	}
	return plan, err
}

// isDemo reports whether the kitchen is the demo in memory. The page treats that
// one as disposable, which a stored kitchen never is.
func (p kitchenPlan) isDemo() bool { return p.Demo && p.DB == "" }

// isTemporary reports whether the kitchen is someone's own, and yet ends with the process.
func (p kitchenPlan) isTemporary() bool { return !p.Demo && p.DB == "" }

// run opens the kitchen, calls use, and closes it.
func (p kitchenPlan) run(ctx context.Context, log *slog.Logger, use func(*kitchen.Kitchen) error) (err error) {
	var journal kitchen.Journal = kitchen.NewMemoryJournal()
	if p.Demo {
		journal = &demo.Bounded{Journal: journal, MaxBytes: maxDemoBytes, Advice: "Reinicia el servidor, o usa --db para tener una cocina propia."}
	}
	if p.DB != "" {
		db, openErr := store.Open(ctx, p.DB, p.Kitchen)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		journal = db
	}
	k, err := p.open(ctx, journal, log)
	if err != nil {
		return err
	}
	return use(k)
}

func (p kitchenPlan) open(ctx context.Context, journal kitchen.Journal, log *slog.Logger) (*kitchen.Kitchen, error) {
	options := kitchen.Options{Now: p.clock, Progress: func(records int64) error {
		log.Info("reading the kitchen's history, which is needed only once; it is safe to stop", "records", records)
		return ctx.Err()
	}}
	options.Lost = func(loss kitchen.Loss) {
		log.Error("the database went back in time and lost changes; the kitchen was reloaded, so check these tickets",
			"first_record", loss.First, "last_record", loss.Last, "maybe_earlier", loss.MaybeMore, "folios", loss.Folios)
	}
	if p.Demo && p.DB == "" {
		options.Earlier = demo.Earlier
	}
	k, err := kitchen.Open(ctx, journal, options)
	if err != nil {
		return nil, err
	}
	if p.Demo && k.Version() == 0 {
		// A conflict means that another process, started alongside, came first.
		if err := demo.Seed(ctx, journal, p.clock(), p.settings); err != nil && !errors.Is(err, kitchen.ErrConflict) {
			return nil, err
		}
	}
	// Even a command that changes nothing waits for a synchronous standby, which a plain start need not do.
	if p.settings == (kitchen.Settings{}) {
		err = k.Refresh(ctx)
	} else {
		_, err = k.Configure(ctx, p.settings)
	}
	if err != nil {
		return nil, err
	}
	if p.menu == nil {
		if k.Version() == 0 {
			log.Warn("this kitchen is new and has no menu; check --db and --kitchen, or give it one with --menu FILE", "kitchen", p.Kitchen)
		}
		return k, nil
	}
	imported, err := k.ImportMenu(ctx, p.menu.Listings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Menu, err)
	}
	if len(imported.UndoneEdits) > 0 {
		log.Warn("--menu replaces edits made in the page, at every start; make them in the file, or start without --menu", "dishes", len(imported.UndoneEdits))
	}
	for _, warning := range imported.Warnings() {
		log.Warn(warning, "file", p.Menu)
	}
	log.Info("menu loaded", "file", p.Menu, "dishes", len(imported.Dishes), "merged", len(p.menu.Merged))
	if len(imported.Removed) > 0 {
		log.Warn("dishes left the menu, because --menu replaces it at every start", "removed", len(imported.Removed))
	}
	if len(p.menu.Skipped)+len(p.menu.Warnings) > 0 {
		log.Warn("some menu rows need a look; `tizon menu FILE` lists them", "skipped", len(p.menu.Skipped), "warnings", len(p.menu.Warnings))
	}
	if p.DB == "" {
		log.Warn("this kitchen lives in memory; add --db FILE to keep its tickets")
	}
	return k, nil
}
