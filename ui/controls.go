package ui

import (
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/settings"
	"curbside/internal/fault"
	"curbside/matcher"
)

// The slider's range and step. Other radii are typed.
const (
	sliderMetres = 500
	sliderStep   = 5
)

// controlsPanel says how the trips are matched: to what, within what radius or by what seed,
// at which ends and along which routes. It also has the added nodes and the main buttons.
type controlsPanel struct {
	w       *window
	root    fyne.CanvasObject
	actions fyne.CanvasObject // the main buttons, which are not in root

	snap         *snapPanel
	routes       *routesPanel
	dropoffs     *widget.Check
	dropoffsNote *text
	dropoffsLine fyne.CanvasObject
	dropoffsBox  *fyne.Container

	// words are those of the latest view, kept while its files are matched again.
	words matcher.Wording

	radiusBox, seedBox *fyne.Container
	seed               *field
	seedNote           *text
	seedErr            error

	slider     *widget.Slider
	radius     *field
	radiusNote *text
	radiusErr  error

	matchButton, mapButton, exportButton *widget.Button
	outputs                              *fyne.Container // the last two

	added      *fyne.Container
	addedText  *text
	undo, save *widget.Button
}

func newControlsPanel(w *window) *controlsPanel {
	p := &controlsPanel{w: w, slider: widget.NewSlider(0, sliderMetres), radiusNote: caption("").wrapped(w), addedText: plain("")}
	p.snap = newSnapPanel(w)
	p.routes = newRoutesPanel(w)
	p.dropoffs = widget.NewCheck("Match drop-offs too", w.analysis.SetDropoffs)
	p.dropoffsNote = caption("").wrapped(w)
	p.dropoffsLine = checkLine(p.dropoffs)
	p.dropoffsBox = column(4, p.dropoffsLine, p.dropoffsNote.Container)
	p.slider.Step = sliderStep
	p.slider.OnChanged = func(metres float64) { p.setRadius(uint32(math.Round(metres))*100, nil) }
	p.radius = newField("", func(typed string) { p.setRadius(settings.ParseRadius(typed)) })

	p.matchButton = widget.NewButtonWithIcon("Match", theme.MediaPlayIcon(), p.match)
	p.exportButton = widget.NewButtonWithIcon("Export…", theme.DocumentSaveIcon(), w.showExport)
	p.mapButton = widget.NewButtonWithIcon("Save map…", theme.MediaPhotoIcon(), w.showSavePicture)
	p.outputs = container.NewGridWithRows(1, p.mapButton, p.exportButton)
	p.undo = widget.NewButton("Undo", w.analysis.UndoNode)
	p.save = widget.NewButton("Save network…", func() { w.showSaveNetwork(func() {}) })
	p.added = column(4, line(swatch(addedColour), p.addedText.Container, nil), container.NewGridWithRows(1, p.undo, p.save), gap(0))

	p.radiusBox = column(4,
		line(rowLabel(plain("Radius")), padded(0, 0, -4, p.slider), container.NewHBox(sized(56, 0, p.radius), middle(plain("m").Container))),
		p.radiusNote.Container)
	p.seed = newField("", p.setSeed)
	p.seedNote = caption("").wrapped(w)
	p.seedBox = column(4, line(middle(plain("Seed of the draw").Container), layout.NewSpacer(), sized(88, 0, p.seed)), p.seedNote.Container)
	p.root = column(4, p.snap.root, p.radiusBox, p.seedBox, p.dropoffsBox, p.routes.root)
	p.actions = column(4, p.added, p.matchButton, p.outputs)
	return p
}

// rowLabel names the control at its right. Such controls line up.
func rowLabel(label *text) fyne.CanvasObject { return sized(46, 0, middle(label.Container)) }

// summary says in a line how the trips are matched.
func (p *controlsPanel) summary() string {
	a := p.w.analysis
	var parts []string
	switch {
	case p.words.NoNetwork:
		parts = append(parts, "zones")
	case p.radiusBox.Visible():
		parts = append(parts, targetNoun(a.Snap)+"s", phrase.Metres(a.RadiusMetres))
	default:
		parts = append(parts, "nodes", "seed "+strconv.FormatUint(a.Seed, 10))
	}
	switch {
	case a.Routes.On:
		parts = append(parts, "routed")
	case a.TripOptions.Dropoffs:
		parts = append(parts, "both ends")
	}
	return capital(strings.Join(parts, ", "))
}

func (p *controlsPanel) updateDropoffs() {
	a := p.w.analysis
	setShown(p.dropoffsBox, a.Trips != nil || a.TripOptions.Dropoffs || a.TripPaths != nil && p.dropoffsBox.Visible())
	setEnabled(a.TripPaths != nil && a.HasDropoffs() && !a.Writing(), p.dropoffs)
	setShown(p.dropoffsLine, a.HasDropoffs() || a.TripOptions.Dropoffs)
	var whyNot string
	switch {
	case a.HasDropoffs():
	case len(a.Trips.Sources) > 1:
		whyNot = "No drop-offs were found in " + oneLine(filepath.Base(a.Trips.WithoutDropoffs)) + ". See the trips' Details."
	default:
		whyNot = "No drop-offs were found in the trips."
	}
	p.dropoffsNote.note(whyNot, nil)
	showChecked(p.dropoffs, a.TripOptions.Dropoffs)
}

func (p *controlsPanel) setRadius(centimetres uint32, err error) {
	p.radiusErr = err
	if err == nil {
		p.w.analysis.SetRadius(centimetres)
	}
	p.w.update()
}

func (p *controlsPanel) setSeed(typed string) {
	seed, err := strconv.ParseUint(strings.TrimSpace(typed), 10, 64)
	p.seedErr = nil
	if err == nil {
		p.w.analysis.SetSeed(seed)
	} else {
		p.seedErr = &fault.Error{Cause: "the seed must be a whole number", Remedy: "Type one such as 1."}
	}
	p.w.update()
}

// typedErr says what is wrong with the radius or the seed, of those that are on show.
func (p *controlsPanel) typedErr() error {
	if p.radiusBox.Visible() && p.radiusErr != nil {
		return p.radiusErr
	}
	if p.seedBox.Visible() {
		return p.seedErr
	}
	return nil
}

// commit takes whatever is still being typed, and reports whether all is well.
func (p *controlsPanel) commit() bool {
	p.w.Canvas().Unfocus()
	return p.typedErr() == nil && !p.w.inDialog()
}

func (p *controlsPanel) match() {
	if p.commit() {
		p.w.analysis.Match()
	}
}

// canMatch is also true while a path is being typed, which Match will commit.
func (p *controlsPanel) canMatch() bool {
	a, files := p.w.analysis, p.w.files
	usable := func(f *field, err error) bool { return f.Text != "" && (err == nil || f.Text != f.committed) }
	zones := files.places.zones.field
	hasTargets := usable(files.network, a.NetworkErr) || files.network.Text == "" && zones.Text != ""
	placesAreUsable := a.PlacesErr == nil || usable(zones, a.PlacesErr) || usable(files.places.stations.field, a.PlacesErr)
	tripsAreUsable := usable(files.trips, a.TripsErr) || files.places.areNeeded() && zones.Text != zones.committed
	return a.Task == nil && p.typedErr() == nil && hasTargets && placesAreUsable && tripsAreUsable
}

func (p *controlsPanel) canExport() bool {
	return p.w.analysis.View != nil && p.w.analysis.Task == nil && p.typedErr() == nil
}

func (p *controlsPanel) update() {
	a := p.w.analysis
	if a.View != nil {
		p.words = wordingOf(a.View)
	} else if !a.Matching() {
		p.words = matcher.Wording{}
	}
	isMeasured := p.words.Positions || !p.words.ZoneIDs
	p.snap.update(isMeasured)
	p.updateDropoffs()
	p.routes.update()
	setShown(p.radiusBox, isMeasured && !p.words.NoNetwork)
	setShown(p.seedBox, p.words.ZoneIDs && !p.words.NoNetwork)
	p.seed.follow(strconv.FormatUint(a.Seed, 10))
	if p.seed.showsValue() {
		p.seedErr = nil
	}
	p.seedNote.note("", p.seedErr)
	p.radius.follow(formatDecimal(a.RadiusMetres))
	if value := min(a.RadiusMetres, sliderMetres); p.slider.Value != value {
		p.slider.Value = value
		p.slider.Refresh()
	}
	if p.radius.showsValue() {
		p.radiusErr = nil
	}
	p.radiusNote.note("", p.radiusErr)

	setEnabled(p.canMatch(), p.matchButton)
	setEnabled(p.canExport(), p.mapButton, p.exportButton)
	label := "Match"
	if a.View != nil {
		label = "Match again" // the files may have changed
	}
	setLabel(p.matchButton, label)
	// The next step is the one that stands out.
	setProminent(p.matchButton, a.View == nil)
	setProminent(p.exportButton, a.View != nil)

	setShown(p.added, a.Nodes != nil && len(a.Nodes.Added) > 0)
	if p.added.Visible() {
		p.addedText.set(phrase.Count(int64(len(a.Nodes.Added)), "added node"))
		setEnabled(a.CanEdit(), p.undo, p.save)
	}
}
