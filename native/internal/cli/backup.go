package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"

	"golang.org/x/term"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/native/internal/store"
)

// storedFlags name a kitchen in a database.
type storedFlags struct {
	DB      string `name:"db" required:"" placeholder:"FILE|URL" help:"The SQLite file, or the postgres:// URL."`
	Kitchen string `default:"principal" placeholder:"ID" help:"Which of the database's kitchens (default: principal)."`
}

type opener func(ctx context.Context, db, kitchenID string) (*store.Store, error)

func (f storedFlags) run(ctx context.Context, open opener, use func(*kitchen.Kitchen) error) (err error) {
	db, err := open(ctx, f.DB, f.Kitchen)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	k, err := kitchen.Open(ctx, db, kitchen.Options{})
	if err != nil {
		return err
	}
	return use(k)
}

type exportCommand struct {
	Flags storedFlags `embed:""`
}

func (c *exportCommand) Run(ctx context.Context) error {
	err := c.Flags.run(ctx, store.OpenExisting, func(k *kitchen.Kitchen) error {
		if k.Journal.Version() == 0 {
			return fmt.Errorf("the kitchen %q is empty, so there is nothing to export; check --db and --kitchen", c.Flags.Kitchen)
		}
		out := bufio.NewWriter(os.Stdout)
		if err := k.Journal.Export(ctx, out, 0, math.MaxInt64); err != nil {
			return err
		}
		return out.Flush()
	})
	if errors.Is(err, journal.ErrUnreadable) {
		return fmt.Errorf("%w; without a backup, `tizon rescue` copies what can still be read", err)
	}
	return err
}

type importCommand struct {
	Flags    storedFlags `embed:""`
	KeepKeys bool        `env:"-" help:"Admit the backup's keys and grants at once. It is for moving a kitchen from a fresh backup: an older one may hold keys that were revoked since."`
	Partial  bool        `env:"-" help:"Take a backup that is cut short, and do without its newest records."`
}

func (c *importCommand) Run(ctx context.Context, log *slog.Logger) error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("import reads the journal from stdin: tizon import --db FILE < backup.jsonl")
	}
	return c.Flags.run(ctx, store.Open, func(k *kitchen.Kitchen) error {
		options, err := c.optionsFor(ctx, k)
		if err != nil {
			return err
		}
		restored, err := k.Journal.Restore(ctx, os.Stdin, options)
		if _, isCut := errors.AsType[journal.CutError](err); isCut {
			return fmt.Errorf("%w, so nothing was imported; use a whole copy, or add --partial to do without the newest records", err)
		}
		if err != nil {
			return err
		}
		log.Info("imported", "kitchen", c.Flags.Kitchen, "records", restored.Records)
		if restored.Missing > 0 {
			log.Warn("the backup is cut short, so the kitchen lacks its newest records", "missing", restored.Missing)
		}
		if restored.Suspended > 0 {
			log.Warn(admitKeysAdvice, "suspended", restored.Suspended)
		}
		return nil
	})
}

const admitKeysAdvice = "keys and grants are suspended; admit those that you still trust under Settings, with the owner's token"

// optionsFor refuses a kitchen that is in use. One whose restore stopped half way takes the rest.
func (c *importCommand) optionsFor(ctx context.Context, k *kitchen.Kitchen) (journal.RestoreOptions, error) {
	options := journal.RestoreOptions{Ending: journal.RefuseCut, KeepKeys: c.KeepKeys}
	if c.Partial {
		options.Ending = journal.AcceptCut
	}
	v, err := k.View(ctx)
	if err != nil {
		return options, err
	}
	if v.Recovery.IsRestoring() {
		options.Mode = journal.RestoreMissing
		return options, nil
	}
	return options, c.Flags.checkUnused(ctx, k)
}

func (f storedFlags) checkUnused(ctx context.Context, k *kitchen.Kitchen) error {
	unused, err := k.Journal.IsUnused(ctx)
	if err != nil || unused {
		return err
	}
	return fmt.Errorf("the kitchen %q is not empty (it has %d records); use a new database, or another --kitchen", f.Kitchen, k.Journal.Version())
}

type rescueCommand struct {
	Flags storedFlags `embed:""`
	To    string      `required:"" env:"-" placeholder:"FILE|URL" help:"The new database, for a kitchen of the same id."`
}

// Run reads the damaged store before it opens the new one, so that a failure
// leaves no empty database behind.
func (c *rescueCommand) Run(ctx context.Context) (err error) {
	damaged, err := store.OpenExisting(ctx, c.Flags.DB, c.Flags.Kitchen)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, damaged.Close()) }()
	var backup bytes.Buffer
	lost, err := kitchen.Rescue(ctx, damaged, &backup)
	if err != nil {
		return err
	}
	for _, loss := range lost {
		fmt.Println(loss)
	}
	if backup.Len() == 0 {
		return fmt.Errorf("the kitchen %q has no record that can be read; check --db and --kitchen", c.Flags.Kitchen)
	}
	target := storedFlags{DB: c.To, Kitchen: c.Flags.Kitchen}
	return target.run(ctx, store.Open, func(k *kitchen.Kitchen) error {
		if err := target.checkUnused(ctx, k); err != nil {
			return err
		}
		restored, err := k.Journal.Restore(ctx, &backup, journal.RestoreOptions{})
		if err != nil {
			return err
		}
		fmt.Printf("Rescued %d records. Check the menu and the open tickets before you use the new database.\n", restored.Records)
		if restored.Suspended > 0 {
			fmt.Printf("Its %s (%d in all).\n", admitKeysAdvice, restored.Suspended)
		}
		return nil
	})
}
