package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"curbside/app/analysis"
	"curbside/app/phrase"
	"curbside/app/saved"
	"curbside/matcher/input"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

// filesPanel chooses the network, the trips and any zones or stations, and says what is in them.
type filesPanel struct {
	w                           *window
	root                        fyne.CanvasObject
	network, trips              *field
	networkNote, tripsNote      *text
	networkDetails, tripDetails *widget.Hyperlink
	addTrips                    *widget.Button
	places                      *placeFilesPanel
	remedies                    *remedies
}

func newFilesPanel(w *window) *filesPanel {
	p := &filesPanel{w: w, networkNote: caption("").wrapped(w), tripsNote: caption("").wrapped(w)}
	p.network = newPathField("Type a path, or drop a file", func(typed string) { p.setNetwork(cleanPath(typed)) })
	p.trips = newPathField("A file, folder or pattern", func(typed string) { p.setTrips(splitPaths(typed)...) })
	p.network.OnChanged = func(string) { w.controls.update() }
	p.trips.OnChanged = p.network.OnChanged
	// Enter also tries again, for a file that has been corrected meanwhile.
	p.network.onEnter = func() {
		if w.analysis.NetworkErr != nil {
			p.readNetwork(w.analysis.NetworkPath, w.analysis.NetworkOptions)
		}
		if !w.inDialog() {
			w.Canvas().Focus(p.trips)
		}
	}
	p.trips.onEnter = func() {
		if w.analysis.TripsErr != nil {
			w.analysis.CorrectTrips(w.analysis.TripOptions)
		}
		w.controls.match()
	}
	p.addTrips = widget.NewButtonWithIcon("", theme.ContentAddIcon(), func() {
		w.chooseFile("Add a trip file", func(path string) {
			w.analysis.SetTrips(append(slices.Clone(w.analysis.TripPaths), path), w.analysis.TripOptions)
		})
	})
	p.networkDetails = &widget.Hyperlink{Text: "Details…", OnTapped: w.showNetworkDetails}
	p.tripDetails = &widget.Hyperlink{Text: "Details…", OnTapped: w.showTripDetails}
	p.places = newPlaceFilesPanel(w)
	p.remedies = newRemedies(w)
	p.root = column(4,
		titleWith(plain("Network").Container, p.networkDetails),
		line(nil, p.network, widget.NewButtonWithIcon("", theme.FolderOpenIcon(), p.chooseNetwork)),
		p.networkNote.Container, gap(0),
		titleWith(plain("Trips").Container, p.tripDetails),
		line(nil, p.trips, container.NewHBox(p.addTrips, widget.NewButtonWithIcon("", theme.FolderOpenIcon(), p.chooseTrips))),
		p.tripsNote.Container, p.places.root, p.remedies.root, p.places.openerBox,
	)
	return p
}

func (p *filesPanel) chooseNetwork() { p.w.chooseFile("Open a network", p.setNetwork) }

func (p *filesPanel) chooseTrips() {
	p.w.chooseFile("Open trips", func(path string) { p.setTrips(path) })
}

func (p *filesPanel) chooseTripFolder() {
	p.w.chooseFolder("Open a folder of trips", p.w.preferences.folder(openFolderKey), func(path string) { p.setTrips(path) })
}

func (p *filesPanel) setNetwork(path string) {
	p.network.reset() // the old path stays if the user keeps the added nodes
	if saved.IsAnalysis(path) {
		p.w.work.open(path)
		return
	}
	p.w.keepingNodes(func() { p.readNetwork(path, network.Options{}) })
}

// readNetwork replaces the network. Trips that have been matched are matched again.
func (p *filesPanel) readNetwork(path string, options network.Options) {
	p.w.analysis.SetNetwork(path, options)
	if p.w.workflow.hasResult {
		p.w.analysis.Match()
	}
}

func (p *filesPanel) setTrips(paths ...string) {
	if slices.ContainsFunc(paths, saved.IsAnalysis) {
		p.trips.reset()
		p.w.openAny(paths...)
		return
	}
	p.w.analysis.SetTrips(paths, trips.Options{})
}

func (p *filesPanel) update() {
	a := p.w.analysis
	p.network.followBriefly(a.NetworkPath, fileNames(a.NetworkPath))
	p.trips.followBriefly(strings.Join(a.TripPaths, pathSeparator), fileNames(a.TripPaths...))
	setShown(p.addTrips, a.TripPaths != nil)
	setShown(p.networkDetails, a.NetworkPath != "")
	setShown(p.tripDetails, a.TripPaths != nil)

	p.networkNote.note(aboutNetwork(a), a.NetworkErr)
	p.tripsNote.note(aboutTrips(a), withoutTLCAddress(a.TripsErr))
	p.places.update()
	p.remedies.update()
}

// typePaths shows the files, ready for the network's path to be typed.
func (p *filesPanel) typePaths() {
	p.w.workflow.reveal(p.w.workflow.files)
	p.w.Canvas().Focus(p.network)
	p.network.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// needAttention reports whether a file is refused, or there is a remedy to offer.
func (p *filesPanel) needAttention() bool {
	a := p.w.analysis
	return a.NetworkErr != nil || a.TripsErr != nil || a.PlacesErr != nil || p.remedies.root.Visible()
}

func (p *filesPanel) isBeingEdited() bool {
	_, isField := p.w.Canvas().Focused().(*field)
	return isField && p.w.hasFocusIn(p.root)
}

// summary names the trips, and counts the other files.
func (p *filesPanel) summary() string {
	a := p.w.analysis
	paths := slices.Concat(a.TripPaths, present(a.NetworkPath, a.ZonesPath, a.StationsPath))
	switch len(paths) {
	case 0:
		return "None yet"
	case 1:
		return filepath.Base(paths[0])
	}
	return fmt.Sprintf("%s + %d more", filepath.Base(paths[0]), len(paths)-1)
}

// remarks say what was assumed or left out in reading the network and the trips.
func (p *filesPanel) remarks() []string {
	a := p.w.analysis
	var remarks []string
	if a.Nodes != nil {
		remarks = append(remarks, a.Nodes.Inspection.Notes...)
	}
	if a.Trips != nil {
		remarks = append(remarks, tripRemarks(a.Trips)...)
	}
	return remarks
}

func tripRemarks(t *analysis.TripFiles) []string {
	var remarks []string
	if len(t.Skipped) > 0 {
		remarks = append(remarks, phrase.Count(int64(len(t.Skipped)), "other file")+" passed over: see Details")
	}
	return append(remarks, t.Notes...)
}

func aboutNetwork(a *analysis.Analysis) string {
	switch {
	case a.NetworkPath == "" && a.ZonesPath != "":
		return "Optional, since there are zones"
	case a.NetworkPath == "":
		return "CSV, GeoJSON, Shapefile, OSM and more"
	case a.Nodes == nil:
		return "Reading…"
	}
	size := phrase.Network(a.Nodes.Network) + kindOf(a.Nodes.Inspection)
	return strings.Join(append([]string{size}, a.Nodes.Inspection.Notes...), "\n")
}

func aboutTrips(a *analysis.Analysis) string {
	t := a.Trips
	switch {
	case a.TripPaths == nil:
		return "CSV, Parquet, Excel, GeoJSON and more"
	case t == nil:
		return "Reading…"
	}
	lines := []string{phrase.Count(int64(len(t.Sources)), "file") + ", " + humanize.Bytes(uint64(t.Bytes)) + kindOf(t.Inspection)}
	lines = append(lines, positionOf(t.Inspection))
	return strings.Join(append(lines, tripRemarks(t)...), "\n")
}

// kindOf names a format, unless it is plain text.
func kindOf(inspection *input.Inspection) string {
	if kind := strings.TrimPrefix(strings.TrimPrefix(inspection.Kind, input.Text.String()), ", in "); kind != "" {
		return " (" + kind + ")"
	}
	return ""
}

// positionOf names the columns of the pickup's position, longitude first.
func positionOf(inspection *input.Inspection) string {
	var names []string
	for _, attribute := range []input.Attribute{input.Longitude, input.Latitude, input.Geometry, input.Line, input.Place} {
		for column, role := range inspection.Roles {
			if role == input.Pickup.Role(attribute) {
				names = append(names, oneLine(inspection.Header[column]))
			}
		}
	}
	return strings.Join(names, ", ")
}
