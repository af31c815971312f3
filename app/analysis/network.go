package analysis

import (
	"context"
	"errors"
	"slices"

	"curbside/app/load"
	"curbside/matcher"
	"curbside/matcher/input"
	"curbside/matcher/network"
)

// SetNetwork reads a network in place of the present one, added nodes and all.
func (a *Analysis) SetNetwork(path string, options network.Options) {
	a.dropResult()
	if path != a.NetworkPath {
		a.Snap = matcher.Snap{Edges: a.Snap.Edges} // the rest was chosen for the other network
	}
	if path == "" {
		a.Snap = matcher.Snap{}
		a.Routes = matcher.Routes{}
	}
	a.AddedNodes = nil
	a.RoutesErr = nil
	a.router = nil
	a.NetworkPath = path
	a.NetworkOptions = options
	a.matchPending = false
	if path != "" && errors.Is(a.TripsErr, input.ErrAmbiguous) {
		a.TripsErr = nil // they are read again with the network, which may settle it
	}
	a.readNetwork()
	a.OnChange()
}

func (a *Analysis) readNetwork() {
	a.networkRunner.Cancel()
	a.Nodes = nil
	a.NetworkErr = nil
	if a.NetworkPath == "" {
		return
	}
	read := a.NetworkReader(a.NetworkOptions)
	tripPaths := a.TripPaths
	added := a.AddedNodes
	a.networkRunner.Queue(func(ctx context.Context) func() {
		inputs, err := read(ctx)
		var nodes *Nodes
		if err == nil {
			nodes = newNodes(inputs.Network, added)
		}
		return func() {
			if errors.Is(err, input.ErrAmbiguous) && !slices.Equal(tripPaths, a.TripPaths) {
				a.readNetwork() // the trips chosen meanwhile may settle it
				return
			}
			a.Nodes = nodes
			a.NetworkErr = err
			if err == nil {
				a.fitSnap(nodes.Network)
				a.fitRoutes(nodes.Network)
			}
			a.readTrips() // which files they are, and how those with no header read, depends on the network
			a.resume()
		}
	})
}

// NetworkReader returns a function that reads the network with some options,
// on any goroutine. It gives the network's inspection even with an error.
func (a *Analysis) NetworkReader(options network.Options) func(context.Context) (*load.Inputs, error) {
	s := a.Settings
	s.NetworkOptions = options
	return func(ctx context.Context) (*load.Inputs, error) {
		inputs := load.New(s, nil)
		if err := checkBeside(inputs, s.NetworkPath, options.Edges); err != nil {
			return inputs, err
		}
		return inputs, inputs.ReadNetwork(ctx)
	}
}

// InspectEdges says how a network's separate file of edges is read, as far as it
// can be, on any goroutine. Reading the network reports what is wrong with it.
func InspectEdges(ctx context.Context, options network.Options) *input.Inspection {
	if options.Edges == "" || checkRegular(options.Edges) != nil {
		return new(input.Inspection)
	}
	inspection, _ := network.InspectEdges(ctx, options)
	return inspection
}
