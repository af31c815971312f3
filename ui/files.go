package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"curbside/app/words"
)

// pathSeparator stands between the paths in the trips field.
const pathSeparator = "; "

// filesPanel chooses the network and the trips, and says what is in them.
type filesPanel struct {
	w                      *window
	root                   fyne.CanvasObject
	network, trips         *field
	networkNote, tripsNote *text
	addTrips               *widget.Button
}

func newFilesPanel(w *window) *filesPanel {
	p := &filesPanel{w: w, networkNote: caption("").wrapped(), tripsNote: caption("").wrapped()}
	p.network = newField("Type a path, or drop a file", func(typed string) { p.setNetwork(cleanPath(typed)) })
	p.trips = newField("A file, folder or pattern", func(typed string) { w.analysis.SetTrips(splitPaths(typed)) })
	p.network.OnChanged = func(string) { w.controls.update() }
	p.trips.OnChanged = p.network.OnChanged
	// Enter also tries again, for a file that has been corrected meanwhile.
	p.network.onEnter = func() {
		if w.analysis.NetworkErr != nil {
			p.setNetwork(w.analysis.NetworkPath)
		}
		if !w.inDialog() {
			w.Canvas().Focus(p.trips)
		}
	}
	p.trips.onEnter = func() {
		if w.analysis.TripsErr != nil {
			w.analysis.SetTrips(w.analysis.TripPaths)
		}
		w.controls.match()
	}
	p.addTrips = widget.NewButtonWithIcon("", theme.ContentAddIcon(), func() {
		w.chooseFile("Add a trip file", func(path string) { w.analysis.SetTrips(append(slices.Clone(w.analysis.TripPaths), path)) })
	})
	p.root = column(4,
		heading("Network"),
		line(nil, p.network, widget.NewButtonWithIcon("", theme.FolderOpenIcon(), p.chooseNetwork)),
		p.networkNote.Container, gap(2),
		heading("Trips"),
		line(nil, p.trips, container.NewHBox(p.addTrips, widget.NewButtonWithIcon("", theme.FolderOpenIcon(), p.chooseTrips))),
		p.tripsNote.Container,
	)
	return p
}

func (p *filesPanel) chooseNetwork() { p.w.chooseFile("Open a network", p.setNetwork) }

func (p *filesPanel) chooseTrips() {
	p.w.chooseFile("Open trips", func(path string) { p.w.analysis.SetTrips([]string{path}) })
}

func (p *filesPanel) chooseTripFolder() {
	p.w.chooseFolder("Open a folder of trips", p.w.settings.folder(openFolderKey), func(path string) { p.w.analysis.SetTrips([]string{path}) })
}

func (p *filesPanel) setNetwork(path string) {
	p.network.reset() // the old path stays if the user keeps the added nodes
	p.w.keepingNodes(func() { p.w.analysis.SetNetwork(path) })
}

func (p *filesPanel) update() {
	a := p.w.analysis
	p.network.followBriefly(a.NetworkPath, fileNames(a.NetworkPath))
	p.trips.followBriefly(strings.Join(a.TripPaths, pathSeparator), fileNames(a.TripPaths...))
	setShown(p.addTrips, a.TripPaths != nil)

	about := "A CSV list of nodes or of edges"
	if a.Nodes != nil {
		about = words.Network(a.Nodes.Network)
	} else if a.NetworkPath != "" {
		about = "Reading…"
	}
	p.networkNote.note(about, a.NetworkErr)

	about = "CSV with pickup longitude and latitude"
	if t := a.Trips; t != nil {
		about = words.Count(int64(len(t.Paths)), "file") + ", " + humanize.Bytes(uint64(t.Bytes)) + "\n" + t.Lon + ", " + t.Lat
	} else if a.TripPaths != nil {
		about = "Reading…"
	}
	p.tripsNote.note(about, a.TripsErr)
}

// fileNames stands for some paths in little room.
func fileNames(paths ...string) string {
	if len(paths) == 0 || paths[0] == "" {
		return ""
	}
	if len(paths) == 1 {
		return filepath.Base(paths[0])
	}
	return fmt.Sprintf("%s and %d more", filepath.Base(paths[0]), len(paths)-1)
}

// cleanPath undoes what shells and file managers do to a path that is copied.
func cleanPath(typed string) string {
	path := strings.TrimSpace(typed)
	if len(path) > 1 && strings.ContainsRune(`"'`, rune(path[0])) && path[len(path)-1] == path[0] {
		path = path[1 : len(path)-1]
	}
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return path
}

func splitPaths(typed string) []string {
	var paths []string
	for part := range strings.SplitSeq(typed, pathSeparator) {
		if path := cleanPath(part); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
