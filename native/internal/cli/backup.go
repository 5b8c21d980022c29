package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"

	"golang.org/x/term"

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
	return c.Flags.run(ctx, store.OpenExisting, func(k *kitchen.Kitchen) error {
		if k.Version() == 0 {
			return fmt.Errorf("the kitchen %q is empty, so there is nothing to export; check --db and --kitchen", c.Flags.Kitchen)
		}
		out := bufio.NewWriter(os.Stdout)
		if err := k.Export(ctx, out, 0, math.MaxInt64); err != nil {
			return err
		}
		return out.Flush()
	})
}

type importCommand struct {
	Flags storedFlags `embed:""`
}

func (c *importCommand) Run(ctx context.Context, log *slog.Logger) error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("import reads the journal from stdin: tizon import --db FILE < backup.jsonl")
	}
	return c.Flags.run(ctx, store.Open, func(k *kitchen.Kitchen) error {
		if k.Version() > 0 {
			return fmt.Errorf("the kitchen %q is not empty (it has %d records); import into a new --db, or under another --kitchen", c.Flags.Kitchen, k.Version())
		}
		records, err := k.Restore(ctx, os.Stdin)
		if err == nil {
			log.Info("imported", "kitchen", c.Flags.Kitchen, "records", records)
		}
		return err
	})
}
