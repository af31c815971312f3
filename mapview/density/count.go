package density

import (
	"runtime"
	"slices"
	"sync"

	"curbside/mapview/camera"
)

// A Plane holds a number for each pixel and each class that is drawn.
// The zero value is ready to use, and its memory is reused.
type Plane struct {
	Width, Height int
	Values        [][2]uint32 // row by row
}

func (p *Plane) resize(width, height int) {
	p.Width, p.Height = width, height
	p.Values = slices.Grow(p.Values[:0], width*height)[:width*height]
}

func (p *Plane) rows(top, bottom int) [][2]uint32 { return p.Values[top*p.Width : bottom*p.Width] }

// Count sets the plane to the number of points in each pixel of the grid.
func (p *Plane) Count(grid camera.Grid, layers []Layer) {
	p.resize(grid.Width, grid.Height)
	cuts := shareRows(grid, layers, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for i := range cuts[1:] {
		workers.Go(func() { p.countRows(grid, layers, cuts[i], cuts[i+1]) })
	}
	workers.Wait()
}

// shareRows cuts the rows into parts with about as many points each. A core
// then has its own pixels to add to, and nothing to merge.
func shareRows(grid camera.Grid, layers []Layer, parts int) []int {
	view, runs, total := grid.Box(), make([]int, grid.Height), 0
	for _, layer := range layers {
		for _, box := range layer.boxes {
			if box.Meets(view) {
				middle := min(max(box.Min.Y/2+box.Max.Y/2, view.Min.Y), view.Max.Y)
				runs[min(int(uint64(int64(middle)-grid.Top)*grid.Step>>camera.GridShift), grid.Height-1)]++
				total++
			}
		}
	}
	cuts, above := []int{0}, 0
	for row, n := range runs {
		if above += n; n > 0 && len(cuts) < parts && above*parts >= total*len(cuts) && row+1 < grid.Height {
			cuts = append(cuts, row+1)
		}
	}
	return append(cuts, grid.Height)
}

func (p *Plane) countRows(grid camera.Grid, layers []Layer, top, bottom int) {
	clear(p.rows(top, bottom))
	box := grid.Box()
	north, south := max(grid.Top+grid.Units(top), int64(box.Min.Y)), min(grid.Top+grid.Units(bottom)-1, int64(box.Max.Y))
	if north > south {
		return
	}
	box.Min.Y, box.Max.Y = uint32(north), uint32(south)
	for _, layer := range layers {
		for from, to := range layer.Runs(box) {
			countRun(p.Values, &grid, box, layer.Points[from:to], layer.Classes[from:to])
		}
	}
}

// countRun is the loop that every visible point goes through. Kept apart, it
// has all its values in registers.
//
//go:noinline
func countRun(values [][2]uint32, grid *camera.Grid, box camera.Box, points []camera.Point, classes []Class) {
	left, top, step, width := grid.Left, uint32(grid.Top), grid.Step, uint64(grid.Width)
	across, north, down := box.Max.X-left, box.Min.Y, box.Max.Y-box.Min.Y
	classes = classes[:len(points)]
	for i, p := range points {
		if x := p.X - left; x <= across && p.Y-north <= down {
			pixel := uint64(p.Y-top)*step>>camera.GridShift*width + uint64(x)*step>>camera.GridShift
			values[pixel][classes[i]&1] += uint32(1 - classes[i]/Hidden)
		}
	}
}
