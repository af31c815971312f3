package figure

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"

	"curbside/internal/fault"
	"curbside/internal/safefile"
	"curbside/matcher"
	"curbside/matcher/export"
)

// Save writes a file safely, unless path is one of the job's inputs.
func Save(ctx context.Context, job matcher.Job, path string, content []byte) error {
	if err := export.CheckTarget(job, path); err != nil {
		return err
	}
	return safefile.Write(ctx, path, func(out io.Writer) error {
		_, err := out.Write(content)
		return err
	})
}

// SavePNG is [Save] for a picture. With dots per inch above 0, the file says how large it is on paper.
func SavePNG(ctx context.Context, job matcher.Job, path string, picture image.Image, dpi int) error {
	// The signature and the header chunk come first, and are always this long.
	const headerBytes = 33
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return fault.Writing(path, err)
	}
	file := encoded.Bytes()
	if dpi > 0 {
		file = slices.Insert(file, headerBytes, densityChunk(dpi)...)
	}
	return Save(ctx, job, path, file)
}

// densityChunk returns a pHYs chunk, which image/png cannot write.
func densityChunk(dpi int) []byte {
	const (
		kind      = "pHYs"
		unitMetre = 1
	)
	perMetre := uint32(math.Round(float64(dpi) / millimetresPerInch * 1000))
	body := binary.BigEndian.AppendUint32([]byte(kind), perMetre) // across
	body = binary.BigEndian.AppendUint32(body, perMetre)          // and down
	body = append(body, unitMetre)

	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len(kind)))
	chunk = append(chunk, body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}
