package ui

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"strings"
	"time"

	"curbside/app/phrase"
	"curbside/app/saved"
	"curbside/app/settings"
)

// A recentEntry is one of the recent analyses, as the preferences store it.
type recentEntry struct {
	Title string `json:"title"`
	File  string `json:"file,omitempty"` // where the user has saved it
	Copy  string `json:"copy,omitempty"` // the name of its automatic copy
	// Revision is that of the file which the copy's work began from.
	Revision saved.Revision `json:"revision,omitempty"`
	// Inputs is alike for all analyses of one network and the same trips.
	Inputs string `json:"inputs,omitempty"`
	// Unsaved is set if the copy has work that no file has.
	Unsaved bool      `json:"unsaved,omitempty"`
	Result  string    `json:"result,omitempty"` // the headline when it was closed
	Time    time.Time `json:"time,omitzero"`

	// oldPaths are all that version 0.2.0 stored: the network's path, and then the trips'.
	oldPaths []string
}

// parseRecent reads a stored entry, and reports whether it is usable.
func parseRecent(stored string) (entry recentEntry, ok bool) {
	var paths []string
	if json.Unmarshal([]byte(stored), &paths) == nil && len(paths) >= 2 {
		s := settings.Settings{NetworkPath: paths[0], TripPaths: paths[1:]}
		return recentEntry{Title: describeFiles(&s), Inputs: inputsKey(&s), oldPaths: paths}, true
	}
	err := json.Unmarshal([]byte(stored), &entry)
	return entry, err == nil && entry.Title != "" && (entry.File != "" || entry.Copy != "")
}

func (e recentEntry) stored() string {
	text, _ := json.Marshal(e) // text, a flag and the present time cannot fail
	if e.oldPaths != nil {
		text, _ = json.Marshal(e.oldPaths)
	}
	return string(text)
}

// about says what tells an entry from others of its title.
func (e recentEntry) about() string {
	var parts []string
	if e.Result != "" {
		parts = append(parts, e.Result)
	}
	if e.File != "" && e.Unsaved {
		parts = append(parts, "with unsaved changes")
	}
	if !e.Time.IsZero() {
		parts = append(parts, e.Time.Local().Format("2 Jan 15:04"))
	}
	return strings.Join(parts, ", ")
}

// supersedes reports whether nothing is lost if an older entry gives way to this one.
func (e recentEntry) supersedes(older recentEntry) bool {
	switch {
	case older.Copy != "" && older.Copy == e.Copy:
		return true
	case older.Unsaved:
		return false
	case older.File != "":
		return older.File == e.File
	}
	return older.Inputs == e.Inputs
}

func describeFiles(s *settings.Settings) string {
	var others []string
	for _, path := range present(s.NetworkPath, s.ZonesPath, s.StationsPath) {
		others = append(others, filepath.Base(path))
	}
	if others == nil {
		return fileNames(s.TripPaths...)
	}
	return fileNames(s.TripPaths...) + " on " + phrase.List(others)
}

func inputsKey(s *settings.Settings) string {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q %q", s.NetworkPath, s.TripPaths)
	return fmt.Sprintf("%x", hash.Sum64())
}
