package app_test

import (
	"context"
	"image"
	"os"
	"testing"
	"time"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/require"

	"curbside/app"
	"curbside/app/apptest"
	"curbside/app/result"
	"curbside/mapview/camera"
	"curbside/mapview/scene"
	"curbside/mapview/tiles"
	"curbside/matcher"
	"curbside/matcher/clock"
)

// benchJob reads the files named by BENCH_NODES and BENCH_TRIPS, which should
// lie in New York, or else a large synthetic sample.
func benchJob(b *testing.B) matcher.Job {
	b.Helper()
	nodesPath, tripsPath := os.Getenv("BENCH_NODES"), os.Getenv("BENCH_TRIPS")
	if nodesPath == "" {
		nodesPath, tripsPath = apptest.Sample(b, 14_000_000)
	}
	return apptest.Job(b, nodesPath, tripsPath)
}

// midtown returns a 1600×1000 view that reaches some degrees east and west of Times Square.
func midtown(degrees float64) camera.Camera {
	box := camera.BoxOf(orb.Bound{Min: orb.Point{-73.985 - degrees, 40.755}, Max: orb.Point{-73.985 + degrees, 40.755}})
	return camera.Whole(1600, 1000, 1).Showing(box, 0, camera.MaxZoom)
}

// BenchmarkWindow times what the window does in the background for each action.
// Frames have a basemap if CURBSIDE_TILES names a folder or a file.
func BenchmarkWindow(b *testing.B) {
	job := benchJob(b)
	matched, err := result.Collect(b.Context(), job, nil)
	require.NoError(b, err)
	view := matched.View(100_00, matcher.Filter{}, 0)

	var basemap *tiles.Loader
	if _, err := os.Stat(os.Getenv(app.TilesVariable)); err == nil {
		source, err := tiles.Open(b.Context(), tiles.Basemap{Location: os.Getenv(app.TilesVariable)}, tiles.Client{})
		require.NoError(b, err)
		defer source.Close()
		basemap = tiles.NewLoader(source, false, func() {})
	}
	var renderer scene.Renderer
	frame, roads := image.NewRGBA(image.Rect(0, 0, 1600, 1000)), scene.NewRoads(job.Network)
	draw := func(v *result.View, c camera.Camera) {
		s := scene.Scene{Layers: scene.DefaultLayers, Roads: roads}
		app.Show(&s, v)
		require.NoError(b, renderer.Draw(frame, c, &s, basemap))
	}
	run := func(name string, c camera.Camera, action func(context.Context)) {
		b.Run(name, func(b *testing.B) {
			for draw(view, c); basemap != nil && basemap.Wait(); {
				draw(view, c)
			}
			for b.Loop() {
				action(b.Context())
			}
		})
	}
	read := func(ctx context.Context, rows []int) {
		_, err := view.Read(ctx, rows)
		require.NoError(b, err)
	}

	city, centre, blocks := midtown(0.25), midtown(0.03), midtown(0.004)
	run("frame/city", city, func(context.Context) { draw(view, city) })
	run("frame/midtown", centre, func(context.Context) { draw(view, centre) })
	run("frame/blocks", blocks, func(context.Context) { draw(view, blocks) })
	run("match and frame", city, func(ctx context.Context) {
		again, err := result.Collect(ctx, job, nil)
		require.NoError(b, err)
		draw(again.View(100_00, matcher.Filter{}, 0), city)
	})
	run("radius and frame", centre, func(context.Context) { draw(matched.View(35_00, matcher.Filter{}, 0), centre) })
	weekdayMornings := matcher.Filter{Period: clock.Period{SkipWeekdays: 0b1100000, SkipHours: 1<<24 - 1<<12}}
	run("filter and frame", centre, func(context.Context) { draw(matched.View(100_00, weekdayMornings, 0), centre) })
	run("click and frame", city, func(ctx context.Context) {
		rows, nearest := view.Pick(city, 800, 500, 8, [2]bool{true, true})
		read(ctx, rows[nearest:nearest+1])
		draw(view, city)
	})
	run("hotspots", city, func(context.Context) { require.NotEmpty(b, view.Hotspots()) })
	tight := matched.View(0, matcher.Filter{}, 0)
	run("hotspots at radius 0", city, func(context.Context) { require.NotEmpty(b, tight.Hotspots()) })
	run("table page in view", blocks, func(ctx context.Context) {
		listing := view.List(new(blocks.Grid().Box()))
		read(ctx, listing.Page(listing.Len/2, 100))
	})
}

// BenchmarkCancel reports the longest that a running job takes to stop.
func BenchmarkCancel(b *testing.B) {
	job := benchJob(b)
	var longest time.Duration
	for b.Loop() {
		deadline := time.Now().Add(200 * time.Millisecond)
		ctx, cancel := context.WithDeadline(b.Context(), deadline)
		_, err := result.Collect(ctx, job, nil)
		longest = max(longest, time.Since(deadline))
		cancel()
		require.Error(b, err)
	}
	b.ReportMetric(longest.Seconds()*1000, "ms-to-stop")
}
