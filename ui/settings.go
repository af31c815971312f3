package ui

import (
	"encoding/json"
	"os"
	"slices"

	"fyne.io/fyne/v2"

	"curbside/app"
	"curbside/mapview/tiles"
)

// settings are what the window remembers. Users keep these files, so a key
// keeps its name and its meaning. A value that is missing or unusable gives
// the default.
type settings struct{ fyne.Preferences }

const (
	widthKey       = "window.width"
	heightKey      = "window.height"
	themeKey       = "theme"
	locationKey    = "basemap.location"
	attributionKey = "basemap.attribution"
	openFolderKey  = "folder.open"
	saveFolderKey  = "folder.save"
	recentKey      = "recent" // each a JSON list of paths, the network's first

	maxRecent = 8
)

func (s settings) size() fyne.Size {
	width, height := s.Float(widthKey), s.Float(heightKey)
	if min(width, height) < 300 || max(width, height) > 8192 {
		return fyne.NewSize(1280, 720)
	}
	return fyne.NewSize(float32(width), float32(height))
}

func (s settings) setSize(size fyne.Size) {
	s.SetFloat(widthKey, float64(size.Width))
	s.SetFloat(heightKey, float64(size.Height))
}

func (s settings) theme() string          { return s.StringWithFallback(themeKey, systemTheme) }
func (s settings) setTheme(choice string) { s.SetString(themeKey, choice) }

func (s settings) basemap() tiles.Basemap {
	saved := tiles.Basemap{Location: s.String(locationKey), Attribution: s.String(attributionKey)}
	if location := os.Getenv(app.TilesVariable); location != "" && location != saved.Location {
		return tiles.Basemap{Location: location}
	}
	return saved
}

func (s settings) setBasemap(basemap tiles.Basemap) {
	if _, err := os.Stat(basemap.Location); err == nil {
		basemap.Location = app.Absolute(basemap.Location)
	}
	s.SetString(locationKey, basemap.Location)
	s.SetString(attributionKey, basemap.Attribution)
}

// folder falls back on the working folder.
func (s settings) folder(key string) string {
	if info, err := os.Stat(s.String(key)); err == nil && info.IsDir() {
		return s.String(key)
	}
	return app.Absolute(".")
}

func (s settings) setFolder(key, path string) { s.SetString(key, app.Absolute(path)) }

// recent returns the files of the latest analyses, newest first.
func (s settings) recent() (all [][]string) {
	for _, item := range s.StringList(recentKey) {
		var paths []string
		if json.Unmarshal([]byte(item), &paths) == nil && len(paths) >= 2 {
			all = append(all, paths)
		}
	}
	return all
}

func (s settings) addRecent(networkPath string, tripPaths []string) {
	paths := []string{app.Absolute(networkPath)}
	for _, path := range tripPaths {
		paths = append(paths, app.Absolute(path))
	}
	item, err := json.Marshal(paths)
	if err != nil {
		return
	}
	items := slices.DeleteFunc(slices.Clone(s.StringList(recentKey)), func(old string) bool { return old == string(item) })
	s.SetStringList(recentKey, slices.Insert(items, 0, string(item))[:min(len(items)+1, maxRecent)])
}
