//go:build !linux

package input

import "os"

func widen(*os.File) {}
