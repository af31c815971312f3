package cli

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"curbside/app/layers"
	"curbside/app/saved"
	"curbside/app/settings"
)

// A MapRequest is all that the map command needs to draw one of the window's figures.
type MapRequest struct {
	Settings settings.Settings
	Map      saved.Map
	Tops     map[layers.Key]float64 // of the scales that are not to be fitted
	Hotspots bool
	Output   string
}

// Command returns the words of the command.
func (r MapRequest) Command(program string) []string {
	known := mapCommand().Flags()
	r.Settings.Outputs = settings.Outputs{}
	flags := slices.DeleteFunc(flagsOf(r.Settings), func(given givenFlag) bool { return known.Lookup(given.name) == nil })
	add := func(name, value string) {
		if value != "" {
			flags = append(flags, givenFlag{name: name, value: value})
		}
	}
	add("output", r.Output)

	var choices saved.Figure
	picture := pictureFlags(&choices)
	choices = r.Map.Figure // the flags point into it, and so now show these values
	flags = append(flags, otherThanDefaults(picture)...)

	if bounds := r.Map.Bounds; bounds != (orb.Bound{}) {
		add("bbox", settings.FormatPoint(bounds.Min)+","+settings.FormatPoint(bounds.Max))
	}
	add("layers", strings.Join(r.Map.Layers, ","))
	add("from-node", r.Map.FromNode)
	add("from-zone", r.Map.FromZone)
	for _, key := range slices.Sorted(maps.Keys(r.Tops)) {
		add("scale-top", string(key)+"="+strconv.FormatFloat(r.Tops[key], 'f', -1, 64))
	}
	if r.Hotspots {
		flags = append(flags, givenFlag{name: "hotspots", isSwitch: true})
	}
	add("tiles", r.Map.Basemap.Location)
	add("attribution", r.Map.Basemap.Attribution)
	return commandLine(program, "map", r.Settings.TripPaths, flags)
}
