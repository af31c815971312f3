package ui

import (
	"errors"
	"regexp"
	"strings"

	"curbside/internal/fault"
)

// sentence starts an error with a capital, unless it starts with a file's name.
func sentence(err error) string {
	message := err.Error()
	if problem, ok := errors.AsType[*fault.Error](err); ok {
		message = problem.WithHint(whereToRemedy(problem))
	}
	if word, _, _ := strings.Cut(message, " "); strings.ContainsAny(word, `./\:,`) {
		return message
	}
	return capital(message)
}

// placeFileFlag matches a remedy that asks for a file of zones or of stations.
var placeFileFlag = regexp.MustCompile(`\{--(zones|stations)[ }]`)

// whereToRemedy says where the window has the controls that a remedy names as flags.
func whereToRemedy(problem *fault.Error) string {
	switch {
	case placeFileFlag.MatchString(problem.Remedy):
		return "under Zones or stations"
	case strings.Contains(problem.Remedy, "{--within"):
		return "with Select an area"
	}
	return "under Details"
}
