package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
)

// pathSeparator stands between the paths in the trips field.
const pathSeparator = "; "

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

// pathOf returns a file's path as the system spells it. Fyne's have forward slashes, also on Windows.
func pathOf(uri fyne.URI) string { return filepath.FromSlash(uri.Path()) }
