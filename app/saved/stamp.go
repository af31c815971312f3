package saved

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"curbside/app/load"
	"curbside/app/settings"
	"curbside/internal/parallel"
	"curbside/matcher/input"
)

// A stamp tells whether a file has changed. It has no time, which copying alters.
type stamp struct {
	role        settings.Role
	path        string
	bytes       int64
	fingerprint string // empty if the file cannot be read
	checksum    string // of the whole file; empty if the fingerprint covers that, or none was taken
}

// stampAll stamps every file that is read for some settings: those that they
// name, those in their folders and patterns, and the parts of a Shapefile or of GMNS.
// It reads a large file whole, for its checksum, only if wantsChecksum is true of the rest of its stamp.
func stampAll(ctx context.Context, s *settings.Settings, wantsChecksum func(stamp) bool) []stamp {
	var stamps []stamp
	listed := map[string]bool{}
	add := func(role settings.Role, path string) {
		for _, part := range partsOf(path) {
			if !listed[part] {
				listed[part] = true
				stamps = append(stamps, stamp{role: role, path: part})
			}
		}
	}
	for _, file := range s.Files() {
		add(file.Role, *file.Path)
	}
	if slices.ContainsFunc(s.TripPaths, func(path string) bool { return !listed[path] }) {
		inputs := load.New(*s, nil)
		_ = inputs.FindTrips(ctx) // matching reports what is wrong with them
		for _, source := range inputs.Trips.Sources {
			add(settings.Trips, source.Path)
		}
	}
	_ = parallel.Try(parallel.Cores, len(stamps), func(_, i int) error { // the caller sees a cancellation
		file := &stamps[i]
		file.bytes, file.fingerprint = fingerprint(file.path)
		if file.bytes > maxFingerprintBytes && wantsChecksum(*file) {
			file.checksum = checksum(ctx, file.path)
		}
		return ctx.Err()
	})
	return stamps
}

// partsOf returns the regular files that are read for a path: itself, and any that go with it.
func partsOf(path string) []string {
	if !isFile(path) && !isFolder(path) {
		return nil
	}
	paths := append([]string{path}, input.FindGMNS(path).Paths()...)
	if ending := filepath.Ext(path); strings.EqualFold(ending, ".shp") {
		for _, other := range []string{".dbf", ".prj", ".cpg"} {
			if ending == ".SHP" {
				other = strings.ToUpper(other)
			}
			paths = append(paths, strings.TrimSuffix(path, ending)+other)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !isFile(path) })
}

// A fingerprint covers a small file whole, and evenly spaced blocks of a larger
// one, the first and last among them. Saved analyses depend on these numbers.
const (
	fingerprintBlocks     = 64
	fingerprintBlockBytes = 32 << 10
	maxFingerprintBytes   = fingerprintBlocks * fingerprintBlockBytes
)

// fingerprint returns a file's size, and the start of the SHA-256 of some of its bytes.
func fingerprint(path string) (size int64, digest string) {
	file, err := os.Open(path)
	if err != nil {
		return 0, ""
	}
	defer file.Close()
	size, err = file.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, ""
	}
	blocks := []io.Reader{io.NewSectionReader(file, 0, size)}
	if size > maxFingerprintBytes {
		blocks = nil
		for i := range int64(fingerprintBlocks) {
			start := (size - fingerprintBlockBytes) * i / (fingerprintBlocks - 1)
			blocks = append(blocks, io.NewSectionReader(file, start, fingerprintBlockBytes))
		}
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, io.MultiReader(blocks...)); err != nil {
		return size, ""
	}
	return size, hex.EncodeToString(hash.Sum(nil)[:8])
}

// checksum returns a file's CRC-32, which keeps up with a disk as SHA-256 would not.
// It is empty if the file cannot be read or ctx is cancelled.
func checksum(ctx context.Context, path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	const bytesBetweenChecks = 16 << 20
	hash := crc32.NewIEEE()
	for err == nil && ctx.Err() == nil {
		_, err = io.CopyN(hash, file, bytesBetweenChecks)
	}
	if !errors.Is(err, io.EOF) {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}
