//go:build !amd64 || purego

package density

// countInside counts a run whose points all lie within the box.
var countInside = countPortable
