//go:build !js

package zones_test

import (
	"archive/zip"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/zones"
)

func TestEveryZoneLoadsInAnyCaseUnderItsOwnName(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	database, err := zip.OpenReader(filepath.Join(strings.TrimSpace(string(root)), "lib", "time", "zoneinfo.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer database.Close()
	if len(database.File) < 500 {
		t.Fatalf("the database has only %d zones", len(database.File))
	}
	for _, file := range database.File {
		for _, typed := range []string{file.Name, strings.ToLower(file.Name), strings.ToUpper(file.Name)} {
			zone, err := zones.Load(typed)
			if err != nil || zone.String() != file.Name {
				t.Errorf("%s gave %v, %v; want %s", typed, zone, err, file.Name)
			}
		}
	}
}

func TestNamesThatDependOnTheMachineAreRefused(t *testing.T) {
	for _, name := range []string{"", "Local", "LOCAL", "localtime", "posixrules", "right/UTC", "America//Lima", "./UTC", "Marte/Olimpo"} {
		if zone, err := zones.Load(name); err == nil {
			t.Errorf("%q gave %v", name, zone)
		}
	}
}
