package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"curbside/app/layers"
	"curbside/app/result"
	"curbside/internal/fault"
	"curbside/mapview/camera"
)

// NoLayers is what --layers takes for the basemap alone.
const NoLayers = "none"

func (f *mapFlags) parseLayers(list string) error {
	f.shown = layers.Set{}
	if list == NoLayers {
		return nil
	}
	for name := range strings.SplitSeq(list, ",") {
		key := layers.Key(strings.TrimSpace(name))
		layer, ok := layers.Find(key)
		if !ok {
			return fmt.Errorf("choose from %s", layerKeys())
		}
		for _, earlier := range f.shown {
			if other, _ := layers.Find(earlier); layer.Excludes(other) {
				return fmt.Errorf("choose %s or %s, since one would cover the other", earlier, key)
			}
		}
		f.shown = append(f.shown, key)
	}
	return nil
}

func (f *mapFlags) parseTop(text string) error {
	const least, greatest = 1e-6, 1e12
	key, number, _ := strings.Cut(text, "=")
	layer, _ := layers.Find(layers.Key(key))
	top, err := strconv.ParseFloat(number, 64)
	if !layer.HoldsScale() || err != nil || math.IsNaN(top) || top < least || top > greatest {
		return errors.New("name a layer that has a scale, and a number above 0, like streets=500")
	}
	if f.tops == nil {
		f.tops = make(map[layers.Key]float64)
	}
	f.tops[layer.Key] = top
	return nil
}

// layerKeys lists what --layers takes.
func layerKeys() string {
	var keys []string
	for _, layer := range layers.Switchable() {
		keys = append(keys, string(layer.Key))
	}
	return strings.Join(keys, ", ")
}

// remedies say how a map comes by each feature that a layer may need.
var remedies = []struct {
	feature layers.Features
	needs   string
}{
	{feature: layers.HasNetwork, needs: "a network, given with --nodes"},
	{feature: layers.HasPositions, needs: "trips with positions, and these have only zone ids"},
	{feature: layers.HasEdgeMatches, needs: "--snap edges, since it counts trips by street"},
	{feature: layers.HasZones, needs: "--zones"},
	{feature: layers.HasMatchRates, needs: "--zones, --nodes and trips with positions"},
	{feature: layers.HasStations, needs: "--stations"},
	{feature: layers.HasRoutes, needs: "--routes"},
	{feature: layers.HasDropoffs, needs: "--dropoffs"},
	{feature: layers.HasComparison, needs: "a second period, given with --compare"},
}

// content returns the map of a view, with the layers that were asked for, or else the usual ones.
// flows are the view's, or nil if they have not been worked out.
func (f *mapFlags) content(ctx context.Context, view *result.View, flows *result.Flows) (layers.Map, error) {
	content := layers.Map{Data: layers.Data{Dark: f.figure.Dark, Scales: layers.NewScales(f.tops)}}
	content.SetView(view)
	content.Flows = flows
	if f.Compare.IsSet() {
		content.Comparison = view.Compare(f.Compare.Apply(view.Filter.Period))
	}
	if view.HasNetwork() {
		content.Roads = layers.NewRoads(view.Job().Network)
	}
	for _, node := range f.AddedNodes {
		content.Marks.Added = append(content.Marks.Added, camera.Project(node))
	}
	if f.hotspots {
		if !view.HasPositions() {
			return content, errors.New("--hotspots needs trips with positions, and these have only zone ids")
		}
		content.Marks.Hotspots = view.Hotspots()
	}
	var err error
	content.Origin, err = f.origin(view)
	if err != nil {
		return content, err
	}
	has := content.Features()
	content.Shown = f.shown
	if f.shown == nil {
		content.Shown = layers.Usual(has)
	}
	if content.Origin != nil {
		content.Shown = content.Shown.WithArcsFrom(*content.Origin)
	}
	// An analysis may have layers that do not apply, which draw nothing.
	if f.flags.Changed("layers") {
		if err := checkLayers(content.Shown, has); err != nil {
			return content, err
		}
	}
	err = content.Complete(ctx)
	return content, err
}

// checkLayers returns an error if a map lacks what one of some layers needs.
func checkLayers(shown layers.Set, has layers.Features) error {
	for _, key := range shown {
		layer, _ := layers.Find(key)
		for _, remedy := range remedies {
			if layer.Needs.All(remedy.feature) && !has.All(remedy.feature) {
				return fmt.Errorf("the layer %s needs %s", key, remedy.needs)
			}
		}
	}
	return nil
}

// origin returns the node or the zone whose trips are to be drawn, or nil.
func (f *mapFlags) origin(view *result.View) (*result.Place, error) {
	switch {
	case f.fromNode == "" && f.fromZone == "":
		return nil, nil
	case f.fromNode != "" && f.fromZone != "":
		return nil, errors.New("choose --from-node or --from-zone")
	case !view.HasDropoffs():
		return nil, errors.New("--from-node and --from-zone draw where trips go, so they need --dropoffs")
	case f.fromZone != "":
		if view.Zones() == nil {
			return nil, errors.New("--from-zone needs --zones")
		}
		number, found := view.Zones().Find(f.fromZone)
		if !found {
			return nil, noSuchID(view.Zones().Path, "zone", f.fromZone, view.Zones().IDs)
		}
		return &result.Place{Kind: result.ZonePlace, Number: int(number)}, nil
	case !view.HasNetwork():
		return nil, errors.New("--from-node needs --nodes")
	}
	network := view.Job().Network
	number := slices.Index(network.IDs, f.fromNode)
	if number < 0 {
		return nil, noSuchID(network.Path, "node", f.fromNode, network.IDs)
	}
	return &result.Place{Kind: result.NodePlace, Number: number}, nil
}

func noSuchID(path, noun, id string, ids []string) error {
	return &fault.Error{
		File:   path,
		Cause:  "there is no " + noun + " with the id " + fault.Quote(id),
		Remedy: "Its ids are spelled like " + fault.Quote(ids[0]) + ".",
	}
}
