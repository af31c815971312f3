//go:build !purego

package density

import (
	"golang.org/x/sys/cpu"

	"curbside/mapview/camera"
)

// countInside counts a run whose points all lie within the box.
func countInside(values [][2]uint32, grid *camera.Grid, box camera.Box, points []camera.Point, classes []Class) {
	if cpu.X86.HasAVX2 && len(points) == runLength {
		countRunAVX2(&values[0], grid, (*[runLength]camera.Point)(points), (*[runLength]Class)(classes))
	} else {
		countPortable(values, grid, box, points, classes)
	}
}

//go:noescape
func countRunAVX2(values *[2]uint32, grid *camera.Grid, points *[256]camera.Point, classes *[256]Class)
