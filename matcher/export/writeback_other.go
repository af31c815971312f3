//go:build !linux

package export

import "os"

// startWriteback is left to the operating system here.
func startWriteback(*os.File, int64, int64) {}
