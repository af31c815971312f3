package place

import (
	"cmp"
	"fmt"
	"slices"

	"curbside/internal/fault"
	"curbside/matcher/network"
	"curbside/matcher/table"
)

// An Ambiguity is the cause of the error when two columns fit.
type Ambiguity struct {
	Kind Kind
	End  table.End

	// Choices are columns of the list if OfList is set, and otherwise of the trips.
	// The list's own numbering is [network.NoID].
	Choices [2]string
	OfList  bool
}

func (a *Ambiguity) Error() string {
	return fmt.Sprintf("both %q and %q fit", a.Choices[0], a.Choices[1])
}

// askWhich is the error for two pairings that both fit, and give different places.
func (l *List) askWhich(trips Trips, end table.End, a, b *pairing) error {
	if a.column != b.column {
		return &fault.Error{
			File: trips.File,
			Cause: fmt.Sprintf("both %s and %s could name the %s",
				fault.Quote(trips.Header[a.column]), fault.Quote(trips.Header[b.column]), l.Kind),
			Remedy: "Choose one {" + placeFlag(end) + "}.",
			Err:    &Ambiguity{Kind: l.Kind, End: end, Choices: [2]string{trips.Header[a.column], trips.Header[b.column]}},
		}
	}
	return &fault.Error{
		File: l.Path,
		Cause: fmt.Sprintf("both %s and %s could be the id in the trips' %s, and they give different %s",
			a.describeKey(), b.describeKey(), fault.Quote(trips.Header[a.column]), l.Kind),
		Remedy: "Choose one {" + l.Kind.flag("id") + "}.",
		Err: &Ambiguity{
			Kind: l.Kind, End: end, OfList: true,
			Choices: [2]string{cmp.Or(a.key.name, network.NoID), cmp.Or(b.key.name, network.NoID)},
		},
	}
}

// onlyRowNumbersJoin asks before a row number is taken over the places' own ids.
// Any small numbers join one, also those of another city's trips.
func (l *List) onlyRowNumbersJoin(trips Trips, end table.End, p *pairing) error {
	own := l.keys[0]
	return &fault.Error{
		File: l.Path,
		Cause: fmt.Sprintf("the trips' %s does not join the ids in %s, but only %s, which numbers the rows and may fit by chance",
			fault.Quote(trips.Header[p.column]), own.describe(), p.key.describe()),
		Remedy: "Check that the two files belong together, and if so choose the id {" + l.Kind.flag("id") + "}.",
		Err:    &Ambiguity{Kind: l.Kind, End: end, OfList: true, Choices: [2]string{own.name, p.key.name}},
	}
}

// partsOfZonesJoin is the error for trips that name the features of which the zones were made.
func (l *List) partsOfZonesJoin(trips Trips, p *pairing) error {
	return &fault.Error{
		File: l.Path,
		Cause: fmt.Sprintf("the trips' %s joins %s, but features were made one zone by their %s",
			fault.Quote(trips.Header[p.column]), p.key.describe(), fault.Quote(l.IDColumn)),
		Remedy: "Choose " + p.key.describe() + " as the id {--zones-id}.",
	}
}

// zonesJoinStations asks before the trips' zones are looked up in what seems a list of stations.
func (l *List) zonesJoinStations(trips Trips, p *pairing) error {
	return &fault.Error{
		File: l.Path,
		Cause: fmt.Sprintf("the trips' %s holds zones, so the stations' ids in %s may fit by chance",
			fault.Quote(trips.Header[p.column]), p.describeKey()),
		Remedy: "Add the zones' polygons {--zones}. If these points do stand for the zones, choose their id {--stations-id}.",
	}
}

func (p *pairing) describeKey() string {
	return fmt.Sprintf("%s (%.0f%% of the first rows join)", p.key.describe(), 100*p.share)
}

func (k key) describe() string {
	if k.name == "" {
		return "the row's number"
	}
	return fault.Quote(k.name)
}

func (l *List) nothingJoins(trips Trips, end table.End, p *pairing) error {
	example := trips.cell(slices.Index(p.places, Unknown), p.column)
	return &fault.Error{
		File: trips.File,
		Cause: fmt.Sprintf("none of the first ids in %s, such as %s, is that of one of the %s, which have ids such as %s",
			fault.Quote(trips.Header[p.column]), fault.Quote(example), l.Kind, fault.Quote(l.IDs[0])),
		Remedy: "Check that the two files belong together, or choose the columns {" + placeFlag(end) + " and " + l.Kind.flag("id") + "}.",
	}
}
