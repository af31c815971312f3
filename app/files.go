package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"curbside/assets/sample"
	"curbside/mapview/scene"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/network"
	"curbside/matcher/trips"
)

// TripFiles is what a look at the trip files' headers found.
type TripFiles struct {
	Paths    []string // with folders and patterns replaced by their files
	Bytes    int64
	Lon, Lat string // the first file's columns
}

// Open sets both files and matches them.
func (a *Analysis) Open(networkPath string, tripPaths []string) {
	a.SetNetwork(networkPath)
	a.SetTrips(tripPaths)
	a.Match()
}

// SetNetwork reads a network in place of the present one, added nodes and all.
func (a *Analysis) SetNetwork(path string) {
	a.dropResult()
	a.networkLane.Stop()
	a.NetworkPath, a.NetworkErr, a.Nodes, a.matchWhenRead = path, nil, nil, false
	if path != "" {
		a.networkLane.Follow(func(ctx context.Context) func() {
			nodes, err := readNodes(ctx, path)
			return func() {
				a.Nodes, a.NetworkErr = nodes, err
				a.fileRead()
			}
		})
	}
	a.OnChange()
}

func readNodes(ctx context.Context, path string) (*Nodes, error) {
	if err := checkRegular(path); err != nil {
		return nil, err
	}
	n, err := network.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Nodes{Network: n, Roads: scene.NewRoads(n), saved: n}, nil
}

// SetTrips chooses the trips: files, folders of CSV files, or patterns.
func (a *Analysis) SetTrips(paths []string) {
	a.dropResult()
	a.tripsLane.Stop()
	a.TripPaths, a.TripsErr, a.Trips, a.matchWhenRead = nil, nil, nil, false
	a.Filter, a.DateOrder = matcher.Filter{}, clock.UnknownOrder
	if len(paths) > 0 {
		a.TripPaths = paths
		a.tripsLane.Follow(func(ctx context.Context) func() {
			files, err := lookAtTrips(ctx, paths)
			return func() {
				a.Trips, a.TripsErr = files, err
				a.fileRead()
			}
		})
	}
	a.OnChange()
}

func (a *Analysis) fileRead() {
	if a.matchWhenRead {
		a.matchWhenRead = false
		a.Match()
	}
	a.OnChange()
}

func lookAtTrips(ctx context.Context, chosen []string) (*TripFiles, error) {
	paths, err := Expand(chosen)
	if err != nil {
		return nil, err
	}
	found := &TripFiles{Paths: paths}
	for _, path := range paths {
		if err := checkRegular(path); err != nil {
			return nil, err
		}
		file, err := trips.Open(ctx, trips.Source{Path: path}, trips.Columns{})
		if err != nil {
			return nil, err
		}
		size, _ := file.Size()
		found.Bytes += size
		found.Lon, found.Lat = cmp.Or(found.Lon, file.Header[file.Lon]), cmp.Or(found.Lat, file.Header[file.Lat])
		file.Close()
	}
	return found, nil
}

// checkRegular refuses a pipe, which the window could neither read twice nor
// stop waiting for.
func checkRegular(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return &fault.Error{File: path, Cause: "the window needs a file that it can read again", Remedy: "Save it to a file, or use curbside match."}
	}
	return nil
}

// Expand replaces each folder by its CSV files and each pattern by the files
// that it matches, in name order. Other paths stay as they are.
func Expand(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		found := []string{path}
		if info, err := os.Stat(path); err != nil {
			if matches, _ := filepath.Glob(path); matches != nil {
				found = matches
			}
		} else if info.IsDir() {
			if found, err = csvFiles(path); err != nil {
				return nil, err
			}
		}
		files = append(files, found...)
	}
	return files, nil
}

func csvFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fault.Reading(dir, err)
	}
	var files []string
	for _, entry := range entries {
		// A packed file is taken too, to be refused rather than passed over.
		name := strings.ToLower(entry.Name())
		isTable := slices.Contains([]string{".csv", ".tsv", ".gz", ".zst", ".zip", ".parquet"}, filepath.Ext(name))
		if isTable && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	if files == nil {
		return nil, &fault.Error{File: dir, Cause: "this folder has no CSV files", Remedy: "Choose the trip files themselves."}
	}
	return files, nil
}

// Sort tells which of some files, dropped together, is the network: the first
// with a network's columns, if any has them.
func Sort(ctx context.Context, paths []string) (networkPath string, tripPaths []string) {
	for _, path := range paths {
		if networkPath == "" && checkRegular(path) == nil && network.Recognise(ctx, path) {
			networkPath = path
		} else {
			tripPaths = append(tripPaths, path)
		}
	}
	return networkPath, tripPaths
}

// sampleDir is where the window keeps the sample.
func sampleDir() string {
	return cmp.Or(CacheDir("sample"), filepath.Join(os.TempDir(), "curbside-sample"))
}

// OpenSample writes the built-in sample and matches it.
func (a *Analysis) OpenSample() {
	a.run(&Task{Title: "Making the sample"}, func(ctx context.Context) (func(), error) {
		nodes, tripsPath := sample.Paths(sampleDir())
		return func() { a.Open(nodes, []string{tripsPath}) }, sample.Write(ctx, sampleDir(), sample.DefaultRows)
	})
}

// IsSample reports whether the trips are the synthetic sample.
func (a *Analysis) IsSample() bool {
	_, name := sample.Paths("")
	return len(a.TripPaths) == 1 && filepath.Base(a.TripPaths[0]) == name
}
