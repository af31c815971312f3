package ui

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/analysis"
	"curbside/app/phrase"
	"curbside/matcher/input"
	"curbside/matcher/network"
)

func (w *window) showNetworkDetails() {
	a := w.analysis
	draft := a.NetworkOptions
	d := w.newDetails(&draft.Options)
	d.newReader = func() func(context.Context) (findings, error) {
		options := draft
		read := a.NetworkReader(options)
		return func(ctx context.Context) (findings, error) {
			inputs, err := read(ctx)
			found := findings{inspection: inputs.NetworkInspection, edges: analysis.InspectEdges(ctx, options)}
			if inputs.Network != nil {
				found.facts = inputs.Network.Facts()
			}
			return found, err
		}
	}

	d.addPosition("", input.Node, &draft.Position, d.hasPositionColumns)
	d.addID(&draft.ID)
	d.addPosition("destination ", input.Destination, &draft.To, d.isTable)
	addList(d, d.columnList("Destination id", input.Destination.Role(input.ID), d.hasColumns, &draft.ToID))
	d.newGroup()
	d.addEdgesFile(&draft)
	d.addAxes()
	addFixedList(d, "Edges of no stated direction", always, &draft.Direction, directionOptions)
	d.newGroup()
	d.addEdgesColumn("Edges' first ids", input.Origin, &draft.EdgesFrom)
	d.addEdgesColumn("Edges' second ids", input.Destination, &draft.EdgesTo)

	path := a.NetworkPath // saving the added nodes changes it to a file that the draft does not describe
	d.show("How "+fileNames(path)+" is read", func() {
		w.keepingNodes(func() {
			a.SetNetwork(path, draft)
			a.Match()
		})
	})
}

// addID adds the choice of the ids' column, or of none.
func (d *details) addID(value *string) {
	list := d.columnList("Id", input.Node.Role(input.ID), func() bool { return d.inspection.Header != nil }, value)
	offerColumns := list.offer
	list.offer = func() ([]string, string) {
		columns, found := offerColumns()
		return append(columns, network.NoID), cmp.Or(d.idColumn, found)
	}
	addList(d, list)
}

func (d *details) addEdgesFile(draft *network.Options) {
	path := newField("optional", func(typed string) {
		draft.Edges = cleanPath(typed)
		draft.EdgesFrom = "" // they were columns of the old file
		draft.EdgesTo = ""
		d.read()
	})
	browse := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() { d.w.chooseFile("Open a table of edges", path.onCommit) })
	d.add("Separate file of edges", line(nil, path, browse), always, func() { path.followBriefly(draft.Edges, fileNames(draft.Edges)) })
}

// addEdgesColumn adds the choice of the column that names one end in the file of edges.
func (d *details) addEdgesColumn(label string, end input.Subject, value *string) {
	addList(d, listDetail[string]{
		label:   label,
		applies: func() bool { return d.edges.Header != nil },
		value:   value,
		name:    asItIs,
		offer:   func() ([]string, string) { return columnsOf(d.edges, end.Role(input.ID)) },
	})
}

// factLines gives each fact a line. Long ones are cut, since the dialog has little height to spare.
func factLines(facts []input.Fact) string {
	const longestFact = 220
	var lines []string
	for _, fact := range facts {
		lines = append(lines, fact.Name+": "+phrase.Line(fact.Value, longestFact))
	}
	return strings.Join(lines, "\n")
}
