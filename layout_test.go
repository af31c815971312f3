package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app"
	"curbside/app/apptest"
)

func TestPackagesImportOnlyWhatTheyMay(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	require.NoError(t, err)
	require.Contains(t, string(listing), "curbside/matcher/nearest ")
	for line := range strings.Lines(string(listing)) {
		names := strings.Fields(line)
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, "fyne.io/") {
				assert.Contains(t, []string{"curbside", "curbside/ui", "curbside/mapview"}, names[0], "it imports Fyne")
			}
			if imported == "fyne.io/fyne/v2/app" {
				assert.Equal(t, "curbside", names[0], "it imports Fyne's driver")
			}
			if strings.HasPrefix(names[0], "curbside/matcher") && strings.HasPrefix(imported, "curbside/") {
				assert.Contains(t, imported, "curbside/matcher", "imported by %s", names[0])
			}
		}
	}
}

func TestOnlyTheWindowNeedsC(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}", "./app/cli")
	list.Env = append(list.Environ(), "CGO_ENABLED=1")
	withC, err := list.Output()
	require.NoError(t, err)
	assert.Empty(t, strings.Fields(string(withC)))
}

func TestThePackagingFileAgreesWithTheProgram(t *testing.T) {
	metadata := apptest.Read(t, "FyneApp.toml")
	assert.Contains(t, metadata, `ID = "`+app.ID+`"`)
	assert.Contains(t, metadata, `Version = "`+app.Version+`"`)
}
