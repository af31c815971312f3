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

// skipIdentical passes over each file that has the bytes of an earlier one.
func skipIdentical(ctx context.Context, files []*candidate) error {
	if len(files) < 2 {
		return nil
	}
	originals := map[digest]*candidate{}
	for _, c := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		sum, err := digestOf(ctx, c)
		if err != nil {
			return err
		}
		if original := originals[sum]; original != nil {
			c.skip(Duplicate, original.String())
		} else {
			originals[sum] = c
		}
	}
	return nil
}
