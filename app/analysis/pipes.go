package analysis

import (
	"os"

	"curbside/app/load"
	"curbside/internal/fault"
)

// checkBeside is checkRegular for files whose reading may peek at the trips. It takes
// the trips out of the inputs if they must not be peeked at; their own reader reports why.
func checkBeside(inputs *load.Inputs, paths ...string) error {
	if checkRegular(inputs.Settings.TripPaths...) != nil {
		inputs.Named = nil
	}
	return checkRegular(paths...)
}

// checkRegular refuses a pipe, which the window could neither read twice nor
// stop waiting for.
func checkRegular(paths ...string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return &fault.Error{
				File:   path,
				Cause:  "the window needs a file that it can read again",
				Remedy: "Save it to a file, or use curbside match.",
			}
		}
	}
	return nil
}
