package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/native/internal/store"
)

const defaultKitchen = "principal"

// inMemory is the --db of a kitchen that is thrown away.
const inMemory = ":memory:"

// maxDemoBytes bounds the journal of the demo in memory.
const maxDemoBytes = 32 << 20

// kitchenFlags say which kitchen a server runs, and how.
type kitchenFlags struct {
	DB       string `name:"db" placeholder:"FILE|URL" help:"Keep the kitchen in this SQLite file, or at this postgres:// URL. :memory: throws it away at exit."`
	Kitchen  string `default:"principal" placeholder:"ID" help:"Which of the database's kitchens to run (default: principal)."`
	Menu     string `placeholder:"FILE" help:"Import this .xlsx, CSV, TSV or JSON menu at start, if it has changed. Without --db, the kitchen is kept beside it in a .db file."`
	Demo     bool   `help:"Seed the demo restaurant into --db, if its kitchen is empty."`
	TZ       string `name:"tz" placeholder:"ZONE" help:"Set the kitchen's time zone (at first America/Mexico_City)."`
	Cutoff   string `placeholder:"HH:MM" help:"Set the hour at which a shift begins (at first 04:00)."`
	Currency string `placeholder:"CODE" help:"Set the currency of prices (at first MXN)."`
	Now      string `placeholder:"RFC3339" help:"Freeze the clock at this time, for demos and tests."`
	NoApp    bool   `help:"Leave out the MCP App, for a host that announces the board and then shows nothing."`

	Lang   langFlag    `embed:""`
	Layout layoutFlags `embed:""`
}

// A kitchenPlan is the flags, checked. Making it changes nothing, so a mistake
// in one flag never leaves another half applied. Its DB is the store to open,
// and is empty for a kitchen in memory.
type kitchenPlan struct {
	kitchenFlags
	settings   kitchen.Settings
	clock      func() time.Time
	menu       *menu.Report
	besideMenu bool // no --db was given, so DB is named after the menu file
}

func (f kitchenFlags) plan() (plan kitchenPlan, err error) {
	plan = kitchenPlan{kitchenFlags: f, clock: time.Now, settings: kitchen.Settings{Zone: f.TZ, Cutoff: f.Cutoff, Currency: f.Currency}}
	plan.Demo = f.Demo || f.DB == "" && f.Menu == ""
	for flag, setting := range map[string]kitchen.Settings{"--tz": {Zone: f.TZ}, "--cutoff": {Cutoff: f.Cutoff}, "--currency": {Currency: f.Currency}} {
		if err := setting.Check(); err != nil {
			return plan, fmt.Errorf("%s: %w", flag, inLanguage(err, f.Lang.language()))
		}
	}
	if f.Now != "" {
		frozen, ok := protocol.ParseFrozenTime(f.Now)
		if !ok {
			return plan, fmt.Errorf("--now: %q is not an RFC 3339 time from 1970-01-02 to the year 8999, such as 2026-03-14T20:30:00Z", f.Now)
		}
		plan.clock = func() time.Time { return frozen }
	}
	if f.Menu != "" {
		plan.menu, err = readMenuFile(f.Menu, f.Layout, f.Lang.language())
	} else if len(f.Layout.args()) > 0 {
		err = errors.New("--column and --sheet describe a menu file; give it with --menu FILE")
	}
	if err != nil {
		return plan, err
	}
	err = plan.chooseStore()
	return plan, err
}

// chooseStore settles where the kitchen is kept. Only the demo, and a kitchen that
// was asked to be, are left in memory.
func (p *kitchenPlan) chooseStore() error {
	switch {
	case p.DB == inMemory, p.DB == "" && p.Demo:
		p.DB = ""
		return nil
	case p.DB == "":
		if file, err := os.Stat(p.Menu); err != nil || !file.Mode().IsRegular() || strings.HasPrefix(p.Menu, "/dev/") {
			return fmt.Errorf("%s is not an ordinary file, so the kitchen cannot be kept beside it; %s", p.Menu, storeAdvice)
		}
		p.DB, p.besideMenu = strings.TrimSuffix(p.Menu, filepath.Ext(p.Menu))+".db", true
	}
	return p.explain(store.Check(p.DB))
}

const storeAdvice = "say where to keep it with --db FILE, or throw it away at exit with --db " + inMemory

// explain adds to an error about a store that nobody named where that store came from.
func (p kitchenPlan) explain(err error) error {
	if err == nil || !p.besideMenu {
		return err
	}
	return fmt.Errorf("%w\nwithout --db, the kitchen is kept beside its menu; %s", err, storeAdvice)
}

// isDemo reports whether the kitchen is the demo in memory. The page treats that
// one as disposable, which a stored kitchen never is.
func (p kitchenPlan) isDemo() bool { return p.Demo && p.DB == "" }

// isTemporary reports whether the kitchen is someone's own, and yet ends with the process.
func (p kitchenPlan) isTemporary() bool { return !p.Demo && p.DB == "" }

// service returns the open kitchen as a host takes it.
func (p kitchenPlan) service(k *kitchen.Kitchen, log *slog.Logger) service.Service {
	s := api.Service(k, api.Options{
		Language: new(p.Lang.language()), NoApp: p.NoApp, Log: log,
		Demo: p.isDemo(), Temporary: p.isTemporary(), Frozen: p.Now != "", Workbooks: xlsx.Read,
	})
	s.Shared = p.DB != ""
	return s
}

// run opens the kitchen, calls use, and closes it.
func (p kitchenPlan) run(ctx context.Context, log *slog.Logger, use func(*kitchen.Kitchen) error) (err error) {
	var records journal.Store = journal.NewMemory()
	if p.Demo {
		records = &demo.Bounded{Store: records, MaxBytes: maxDemoBytes, Advice: lang.T("Reinicia el servidor, o usa --db para tener una cocina propia.", "Restart the server, or use --db for a kitchen of your own.")}
	}
	if p.DB != "" {
		db, openErr := store.Open(ctx, p.DB, p.Kitchen)
		if openErr != nil {
			return p.explain(openErr)
		}
		if p.besideMenu {
			log.Info("this kitchen is kept beside its menu; --db chooses another place", "db", p.DB)
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		records = db
	}
	k, err := p.open(ctx, records, log)
	if err != nil {
		return err
	}
	return use(k)
}

func (p kitchenPlan) open(ctx context.Context, records journal.Store, log *slog.Logger) (*kitchen.Kitchen, error) {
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
	k, err := kitchen.Open(ctx, records, options)
	if err != nil {
		return nil, err
	}
	if p.Demo && k.Journal.Version() == 0 {
		// A conflict means that another process, started alongside, came first.
		if err := demo.Seed(ctx, records, p.clock(), p.settings); err != nil && !errors.Is(err, journal.ErrConflict) {
			return nil, err
		}
	}
	return k, p.setUp(ctx, k, log)
}

// setUp gives an open kitchen the settings and the menu of the flags.
func (p kitchenPlan) setUp(ctx context.Context, k *kitchen.Kitchen, log *slog.Logger) error {
	v, err := k.View(ctx)
	if err != nil {
		return err
	}
	if v.Recovery.IsRestoring() {
		log.Warn("this kitchen is half restored, and takes no change, --menu and settings included; finish the restore under Settings, or with `tizon import`",
			"records", v.Recovery.Restored, "total", v.Recovery.Total)
		return nil
	}
	// Even a command that changes nothing waits for a synchronous standby, which a plain start need not do.
	if p.settings != (kitchen.Settings{}) {
		if _, err := k.Configure(ctx, p.settings); err != nil {
			return inLanguage(err, p.Lang.language())
		}
	}
	if p.isTemporary() {
		log.Warn("this kitchen is in memory, as --db " + inMemory + " asks; its tickets are lost at exit")
	}
	if p.menu != nil {
		return p.importMenu(ctx, k, log)
	}
	if k.Journal.Version() == 0 {
		log.Warn("this kitchen is new and has no menu; check --db and --kitchen, or give it one with --menu FILE", "kitchen", p.Kitchen)
	}
	return nil
}

// importMenu applies what has changed in the file of --menu. Nobody sees a preview
// at start, so the log says what one would.
func (p kitchenPlan) importMenu(ctx context.Context, k *kitchen.Kitchen, log *slog.Logger) error {
	imported, err := k.ImportMenu(ctx, p.menu.Listings, kitchen.ImportOptions{AtStart: true})
	if err != nil {
		return fmt.Errorf("%s: %w", p.Menu, inLanguage(err, p.Lang.language()))
	}
	if imported.Unchanged {
		log.Info("the menu file has not changed, so the menu stays as it is", "file", p.Menu, "dishes", len(imported.Dishes))
		return nil
	}
	for _, warning := range imported.Warnings() {
		log.Warn(warning.In(p.Lang.language()), "file", p.Menu)
	}
	log.Info("menu loaded", "file", p.Menu, "dishes", len(imported.Dishes), "merged", len(p.menu.Merged),
		"added", len(imported.Added), "changes", len(imported.Changes))
	for _, change := range imported.Changes {
		log.Debug("menu changed", "dish", change.ID, "field", change.Field, "before", change.Before, "after", change.After)
	}
	if len(imported.Removed) > 0 {
		log.Warn("dishes left the menu, because the file does not list them", "removed", len(imported.Removed))
	}
	if len(p.menu.Skipped)+len(p.menu.Warnings) > 0 {
		log.Warn("some menu rows need a look; `tizon menu FILE` lists them", "skipped", len(p.menu.Skipped), "warnings", len(p.menu.Warnings))
	}
	return nil
}
