package ui

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/mapview/camera"
	"curbside/matcher"
)

func TestASavedMapHasThePickupsWhereTheWindowShowsThem(t *testing.T) {
	r := small(t)
	view := r.mapPanel.view.Camera()
	path := filepath.Join(t.TempDir(), "map.png")
	r.showSavePicture()
	form := r.figure.form
	form.size.SetSelected("Pixels, for a screen")
	form.width.SetText(formatDecimal(float64(view.Width)))
	form.height.SetText(formatDecimal(float64(view.Height)))
	form.legend.SetSelected("Over the map")
	r.figure.extent.SetSelected("What the window shows")
	r.saveAs(path)

	picture := apptest.Picture(t, path)
	assert.Equal(t, image.Rect(0, 0, view.Width, view.Height), picture.Bounds())
	for place, hue := range map[orb.Point]string{{10, 50.0005}: "blue", {10.004, 50}: "vermilion", {10.01, 50.002}: "grey"} {
		x, y := view.Grid().Pixel(camera.Project(place))
		assert.Equal(t, hue, apptest.Hue(picture.At(int(x), int(y))), "%v", place)
	}
}

func TestThePreviewFollowsTheChoicesWhichAreKeptOnceSaved(t *testing.T) {
	r := small(t)
	r.showSavePicture()
	r.settle()
	form, preview := r.figure.form, r.figure.preview.picture
	assert.Greater(t, preview.Image.Bounds().Dx(), preview.Image.Bounds().Dy())

	form.size.SetSelected("One column")
	form.height.SetText("tall")
	assert.Equal(t, "The height must be a number, 1 or more", r.figure.problem.String())
	assert.Equal(t, "Custom paper", form.size.Selected)

	form.height.SetText("101,6")
	form.title.SetText("Kerbs")
	form.dark.SetSelected("Dark")
	r.settle()
	assert.Less(t, preview.Image.Bounds().Dx(), preview.Image.Bounds().Dy())
	red, _, _, _ := preview.Image.At(0, 0).RGBA()
	assert.Less(t, red, uint32(0x4000))

	path := filepath.Join(t.TempDir(), "map.png")
	r.saveAs(path)
	assert.Equal(t, image.Rect(0, 0, 1051, 1200), apptest.Picture(t, path).Bounds())
	r.showSavePicture()
	choices, err := r.figure.form.choices()
	require.NoError(t, err)
	choices.Fit = true
	assert.Equal(t, r.work.figure, choices)
	assert.Equal(t, "89x101.6", choices.Paper)
	assert.True(t, choices.Dark)
}

func TestASavedMapAndItsCopiedCommandGiveTheSameBytes(t *testing.T) {
	r := withDropoffs(t, 1500)
	r.layerItem("Nodes by pickups").Action()
	r.mapPanel.legend.onSwitch("pairs", true)
	r.settle()
	r.enter(r.controls.radius, "42.5") // the nodes' scale is held
	r.enter(r.filter.formula.field, "fare_amount > 6")
	r.tabs.SelectIndex(hotspotsTab)
	r.settle()
	require.NotEmpty(t, r.mapPanel.content.Marks.Hotspots)
	require.Len(t, r.mapPanel.content.ShownTops(), 2)

	for _, extent := range []int{0, 1} {
		path := filepath.Join(t.TempDir(), "map.png")
		r.showSavePicture()
		r.figure.form.title.SetText("It's a map")
		r.figure.form.dpi.SetText("100")
		r.figure.form.dark.SetSelected("Dark")
		r.figure.extent.SetSelectedIndex(extent)
		r.figure.name.SetText(path)
		r.figure.copyCommand()
		r.saveAs(path)
		fromWindow := apptest.Read(t, path)
		require.NoError(t, os.Remove(path))
		r.runCopied()
		assert.Zero(t, strings.Compare(fromWindow, apptest.Read(t, path)), r.app.Clipboard().Content())
	}
}

func TestASelectedStreetIsLeftOutOfAFigure(t *testing.T) {
	r := town(t, matcher.Snap{Edges: true})
	figure := func() string {
		path := filepath.Join(t.TempDir(), "map.png")
		r.showSavePicture()
		r.figure.form.dpi.SetText("100")
		r.figure.extent.SetSelected("The data that the filter keeps")
		r.saveAs(path)
		return apptest.Read(t, path)
	}
	plain := figure()
	r.busiest.list.Select(0)
	r.settle()
	require.NotEmpty(t, r.mapPanel.content.Marks.Selected)
	assert.Zero(t, strings.Compare(plain, figure()))
}

func TestAnOpenedAnalysisKeepsItsFigureFitted(t *testing.T) {
	r := small(t)
	r.showSavePicture()
	r.figure.form.dpi.SetText("100")
	r.saveAs(filepath.Join(t.TempDir(), "map.png"))
	r.mapPanel.view.Zoom(1)
	path := filepath.Join(t.TempDir(), "a.curbside")
	r.work.write(path, func() {})
	r.settle()

	r.work.open(path)
	r.settle()
	require.False(t, r.mapPanel.view.AtHome())
	r.showSavePicture()
	assert.True(t, r.figure.extent.value())
}
