package check

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

func (c *checker) eslint() error {
	return c.node("eslint/bin/eslint.js", "--max-warnings", "0", ".")
}

func (c *checker) tsc() error {
	projects, err := typeScriptProjects(os.DirFS(string(c.root)))
	if err != nil {
		return err
	}
	for _, project := range projects {
		fmt.Println(project)
		err = errors.Join(err, c.node("typescript/bin/tsc", "--project", project))
	}
	return err
}

// typeScriptProjects finds every tsconfig*.json among the sources.
func typeScriptProjects(checkout fs.FS) ([]string, error) {
	var projects []string
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() && (name == "dist" || entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir
		}
		if strings.HasPrefix(entry.Name(), "tsconfig.") && path.Ext(name) == ".json" {
			projects = append(projects, name)
		}
		return nil
	})
	return projects, err
}

// deployDryRun has wrangler build and bundle the Worker, and upload nothing.
func (c *checker) deployDryRun() error {
	out, err := os.MkdirTemp("", "tizon-deploy-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(out)
	return c.node("wrangler/bin/wrangler.js", "deploy", "--dry-run", "--outdir", out)
}

// node runs a script from node_modules directly, because npx needs a shell on
// Windows and would download a package that is missing.
func (c *checker) node(script string, args ...string) error {
	script = c.root.Path("node_modules/" + script)
	if _, err := os.Stat(script); err != nil {
		return fmt.Errorf("run npm ci first: %w", err)
	}
	cmd := c.root.Command("node", append([]string{script}, args...)...)
	return repo.Run(repo.With(cmd, "WRANGLER_SEND_METRICS=false", "CLOUDFLARE_CF_FETCH_ENABLED=false"))
}
