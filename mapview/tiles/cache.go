package tiles

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const diskCacheBytes = 256 << 20

// A cached tile is stored as a line of JSON and then the picture.
type cached struct {
	Expires  time.Time `json:"expires"`
	ETag     string    `json:"etag,omitempty"`
	Modified string    `json:"modified,omitempty"`
	body     []byte
}

// A diskCache keeps tiles between runs, dropping the least recently used. It
// is only a cache: what cannot be read or written is simply fetched again.
type diskCache struct {
	dir   string
	limit int64

	mu   sync.Mutex
	room int64 // that can be filled before the folder must be measured again
}

func newDiskCache(dir string) *diskCache { return &diskCache{dir: dir, limit: diskCacheBytes} }

const cacheExtension = ".tile"

// path hides the address, which may hold a key.
func (c *diskCache) path(address string) string {
	sum := sha256.Sum256([]byte(address))
	return filepath.Join(c.dir, hex.EncodeToString(sum[:16])+cacheExtension)
}

func (c *diskCache) get(address string) (entry cached) {
	if c.dir == "" {
		return cached{}
	}
	data, _ := readTile(c.path(address))
	head, body, _ := bytes.Cut(data, []byte("\n"))
	if json.Unmarshal(head, &entry) != nil {
		return cached{}
	}
	_ = os.Chtimes(c.path(address), time.Time{}, time.Now())
	entry.body = body
	return entry
}

func (c *diskCache) put(address string, entry cached) {
	head, err := json.Marshal(entry)
	// The tiles show where the user has looked, so they are private.
	if c.dir == "" || err != nil || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	data := slices.Concat(head, []byte("\n"), entry.body)
	_ = os.WriteFile(c.path(address), data, 0o600) // half a picture does not decode, so it is never shown

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.room -= int64(len(data)); c.room < 0 {
		c.room = c.limit - c.trim()
	}
}

// trim keeps the most recently used tiles that fill up to nine tenths of the
// limit, and returns their size.
func (c *diskCache) trim() (size int64) {
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == cacheExtension {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if size+file.Size() <= c.limit*9/10 || os.Remove(filepath.Join(c.dir, file.Name())) != nil {
			size += file.Size()
		}
	}
	return size
}
