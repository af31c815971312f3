package tripfiles

import (
	"context"
	"hash/maphash"
	"io"

	"curbside/matcher/input"
)

// A digest stands for all of a file's bytes, once they are unpacked.
type digest struct {
	content   uint64
	firstRows uint64 // a Shapefile has its cells in another file
}

// digestOf reads a whole file.
func digestOf(ctx context.Context, c *candidate) (digest, error) {
	file, err := input.Open(ctx, c.Source)
	if err != nil {
		return digest{}, err
	}
	defer file.Close()
	var content io.Reader = file
	if stored, err := file.Random(); err == nil { // opening a packed Parquet file uses its stream up
		content = stored
	}
	var hash maphash.Hash
	hash.SetSeed(fingerprintSeed)
	_, err = io.Copy(&hash, content)
	return digest{content: hash.Sum64(), firstRows: c.preview.start.text}, err
}

func areIdentical(ctx context.Context, a, b *candidate) (bool, error) {
	first, err := digestOf(ctx, a)
	if err != nil {
		return false, err
	}
	second, err := digestOf(ctx, b)
	return first == second, err
}
