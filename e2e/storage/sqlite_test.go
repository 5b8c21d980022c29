package storage

import "testing"

func TestSQLite(t *testing.T) {
	for name, test := range sharedScenarios {
		t.Run(name, func(t *testing.T) { test(t, newFile(t)) })
	}
	t.Run("a few kills lose no write", func(t *testing.T) { testKills(t, newFile(t), 5) })
	t.Run("two processes are linearizable", func(t *testing.T) { testLinearizable(t, newFile(t), 2) })
	t.Run("a start skips history", func(t *testing.T) { testStartSkipsHistory(t, newFile(t), execSQLite) })
	t.Run("a replica notices a rollback", func(t *testing.T) {
		db := newFile(t)
		testRollback(t, db, func() func() {
			return func() { execSQLite(t, db, `DELETE FROM tizon_records WHERE seq > 6`) }
		})
	})
	t.Run("those who wait notice a rewrite", func(t *testing.T) { testRewriteWakes(t, newFile(t), execSQLite) })
	t.Run("a kitchen moves to another file", func(t *testing.T) { testMove(t, newFile(t), newFile(t)) })
}

// sharedScenarios run on each engine, on a database that holds nothing yet.
var sharedScenarios = map[string]func(t *testing.T, db string){
	"six processes start at once":      testSimultaneousStart,
	"one key makes one ticket":         testOneKeyOneTicket,
	"stdio and serve see each other":   testStdioBesideServe,
	"kitchens stay apart":              testSeparateKitchens,
	"a refused import applies nothing": testImportRefusals,
	"a backup admits no key":           testRestoredKeys,
	"a cut backup needs --partial":     testCutBackup,
	"import finishes a half restore":   testHalfRestore,
	"export creates no store":          testExportOfNothing,
}
