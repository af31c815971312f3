package place

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/paulmach/orb"

	"curbside/internal/fault"
	"curbside/matcher/input"
	"curbside/matcher/network"
)

// MaxStations is the most stations that a list has.
const MaxStations = 5_000_000

// A StationList is the places that trips name, with their positions.
type StationList struct {
	List
	Points []orb.Point // by the number of a station, in degrees
}

// ReadStations reads a list of stations in any format that networks have.
func ReadStations(ctx context.Context, path string, options network.Options) (*StationList, error) {
	stations, _, err := LoadStations(ctx, input.Source{Path: path}, options)
	return stations, err
}

// LoadStations is [ReadStations] for any source, and also says how the file was
// read, as far as it could be.
func LoadStations(ctx context.Context, source input.Source, options network.Options) (*StationList, *input.Inspection, error) {
	nodes, inspection, err := loadPoints(ctx, source, options)
	if err != nil {
		return nil, inspection, Stations.Reword(err)
	}
	if len(nodes.Points) > MaxStations {
		return nil, inspection, &fault.Error{
			File: nodes.Path, Cause: "a list has at most 5 million stations", Remedy: "Cut it to the area of the trips.",
		}
	}
	list, owners, err := stationFeatures(nodes, options.ID).Group()
	if err != nil {
		return nil, inspection, err
	}
	s := &StationList{List: list}
	for node, station := range owners {
		if int(station) == len(s.Points) {
			s.Points = append(s.Points, nodes.Points[node])
		} else if !network.SameSpot(s.Points[station], nodes.Points[node]) {
			return nil, inspection, &fault.Error{
				File: nodes.Path, Cause: fmt.Sprintf("station %s has two positions", fault.Quote(s.IDs[station])),
				Remedy: "Correct one of them, or choose another id, or none, {--stations-id}.",
			}
		}
	}
	s.Path = nodes.Path
	s.Seen = nodes.Seen
	s.Others = nodes.Others
	s.OthersSeen = nodes.OthersSeen
	s.UseInspection(inspection)
	return s, inspection, nil
}

// Facts describes the stations.
func (s *StationList) Facts() []input.Fact {
	return []input.Fact{{Name: "Stations", Value: s.DescribeCount()}}
}

// loadPoints reads the stations as a network's nodes. A network is refused if it
// has two likely columns of ids, or a column of dates as trips have. Stations
// often have both, so then they are numbered, and all their columns stay.
func loadPoints(ctx context.Context, source input.Source, options network.Options) (*network.Network, *input.Inspection, error) {
	nodes, inspection, err := network.Load(ctx, source, options)
	if err == nil || options.ID != "" || errors.Is(err, network.ErrBadID) || !isRegular(source) {
		return nodes, inspection, err
	}
	options.ID = network.NoID
	numbered, _, againErr := network.Load(ctx, source, options)
	if againErr != nil || len(numbered.Edges) > 0 {
		return nil, inspection, err
	}
	return numbered, numbered.Inspection, nil
}

// isRegular reports whether a source can be read twice, as a pipe cannot.
func isRegular(source input.Source) bool {
	info, err := os.Stat(source.Path)
	return source.Stream == nil && err == nil && info.Mode().IsRegular()
}

// stationFeatures returns the nodes' ids and attributes. chosenID is the user's choice, or "".
func stationFeatures(nodes *network.Network, chosenID string) Features {
	f := Features{
		Kind: Stations, File: nodes.Path, Count: len(nodes.Points), ID: chosenID,
		Where: func(node int) string { return fmt.Sprint("station ", node+1) },
	}
	if !nodes.Numbered {
		f.Attributes = append(f.Attributes, Attribute{Name: idColumnName(nodes.Inspection), Values: nodes.IDs, IsID: true})
		if chosenID != "" {
			f.ID = f.Attributes[0].Name // which the user may have chosen by its number
		}
	}
	for column, name := range nodes.NodeAttributes.Names {
		values := make([]string, f.Count)
		for node := range values {
			values[node] = nodes.NodeAttributes.Value(node, column)
		}
		f.Attributes = append(f.Attributes, Attribute{Name: name, Values: values})
	}
	return f
}

// idColumnName returns the name of the column that gave the nodes their ids.
func idColumnName(inspection *input.Inspection) string {
	for column, name := range inspection.Header {
		if inspection.Roles[column] == input.Node.Role(input.ID) {
			return name
		}
	}
	return "id"
}
