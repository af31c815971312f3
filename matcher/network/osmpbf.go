package network

import (
	"bufio"
	"context"
	"io"
	"sync/atomic"

	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/internal/parallel"
	"curbside/matcher/input"
	"curbside/matcher/nearest"
	"curbside/matcher/network/pbf"
)

// A pbfResult is what one block of a PBF file has that is needed.
type pbfResult struct {
	ways     []osmWay
	vertices []locatedVertex
	hasNodes bool
}

type locatedVertex struct {
	number uint32
	point  orb.Point
}

// readPBF reads the file twice, ways and then nodes, so as to hold only the nodes that roads use.
func (r *osmRoads) readPBF(ctx context.Context, file *input.File) error {
	if !file.Rereadable() {
		return &fault.Error{File: r.name, Cause: "OSM PBF cannot be read from a pipe", Remedy: "Save it as a file of its own."}
	}
	var vertices atomic.Int64
	var hasNodes []bool // by block
	err := scanPBF(ctx, file, func(_ int, blob *pbf.Blob, decoder *pbf.Decoder) (pbfResult, error) {
		return r.decodeWays(blob, decoder, &vertices)
	}, func(result pbfResult) error {
		hasNodes = append(hasNodes, result.hasNodes)
		for _, way := range result.ways {
			if err := r.addWay(way); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil || len(r.roads) == 0 {
		return err
	}

	again, err := input.Open(ctx, file.Source)
	if err != nil {
		return err
	}
	defer again.Close()
	return scanPBF(ctx, again, func(block int, blob *pbf.Blob, decoder *pbf.Decoder) (pbfResult, error) {
		if block < len(hasNodes) && !hasNodes[block] {
			return pbfResult{}, nil
		}
		return r.decodeNodes(blob, decoder)
	}, func(result pbfResult) error {
		for _, vertex := range result.vertices {
			r.setPosition(vertex.number, vertex.point)
		}
		return nil
	})
}

// decodeWays returns a block's drivable ways, and adds their vertices to a count that all workers share.
func (r *osmRoads) decodeWays(blob *pbf.Blob, decoder *pbf.Decoder, vertices *atomic.Int64) (pbfResult, error) {
	block, err := decoder.Decode(blob)
	if err != nil {
		return pbfResult{}, err
	}
	var result pbfResult
	var lastTags *osmTags // which ways that follow each other often share
	result.hasNodes, err = block.EachWay(func(way *pbf.Way) error {
		var tags osmTags
		err := way.EachTag(func(key, value []byte) {
			if field := tags.field(string(key)); field != nil {
				*field = string(value)
			}
		})
		if err != nil || !tags.drivable() {
			return err
		}
		if lastTags == nil || tags != *lastTags {
			lastTags = new(tags)
		}
		road := osmWay{id: way.ID, tags: lastTags}
		err = way.EachNode(func(id int64, p orb.Point) {
			road.nodes = append(road.nodes, id)
			if nearest.Valid(p) {
				road.located = append(road.located, osmNode{id: id, point: p})
			}
		})
		total := vertices.Add(int64(len(road.nodes)))
		if total > int64(r.limits.vertices) {
			return r.tooLarge(r.limits.vertices, "vertices")
		}
		result.ways = append(result.ways, road)
		return err
	})
	return result, err
}

// decodeNodes returns those of a block's nodes that roads use.
func (r *osmRoads) decodeNodes(blob *pbf.Blob, decoder *pbf.Decoder) (pbfResult, error) {
	block, err := decoder.Decode(blob)
	if err != nil {
		return pbfResult{}, err
	}
	var result pbfResult
	err = block.EachNode(func(id int64, p orb.Point) {
		if number, used := r.numbers[id]; used {
			result.vertices = append(result.vertices, locatedVertex{number: number, point: p})
		}
	})
	return result, err
}

// A pbfDecodeFunc returns what is needed of a block, given its number in the file.
type pbfDecodeFunc func(block int, blob *pbf.Blob, decoder *pbf.Decoder) (pbfResult, error)

// scanPBF decodes a file's blocks on all cores, a batch at a time, and commits
// their results in order. No block is decoded while another is committed.
func scanPBF(ctx context.Context, file io.Reader, decode pbfDecodeFunc, commit func(pbfResult) error) error {
	in := bufio.NewReaderSize(file, 256<<10)
	decoders := make([]pbf.Decoder, parallel.Cores)
	first := 0 // the number of the batch's first block
	for ctx.Err() == nil {
		batch, readErr := readBlobs(in)
		results := make([]pbfResult, len(batch))
		err := parallel.Try(len(decoders), len(batch), func(worker, i int) (err error) {
			results[i], err = decode(first+i, batch[i], &decoders[worker])
			return err
		})
		if err != nil {
			return err
		}
		for _, result := range results {
			if err := commit(result); err != nil {
				return err
			}
		}
		if readErr == io.EOF { //nolint:errorlint // only EOF itself is a clean end
			return nil
		}
		if readErr != nil {
			return readErr
		}
		first += len(batch)
	}
	return ctx.Err()
}

// readBlobs reads a batch of blocks. With an error, it returns those that came before it.
func readBlobs(in *bufio.Reader) ([]*pbf.Blob, error) {
	const batchBytes = 64 << 20 // unpacked
	var batch []*pbf.Blob
	size := 0
	for size < batchBytes && len(batch) < 16*parallel.Cores {
		blob, err := pbf.ReadBlob(in)
		if err != nil {
			return batch, err
		}
		batch = append(batch, blob)
		size += blob.Size()
	}
	return batch, nil
}
