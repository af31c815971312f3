package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"curbside/internal/background"
	"curbside/matcher"
	"curbside/matcher/network"
	"curbside/matcher/route"
)

// routesPanel turns routes on, and chooses what they minimise. It is there only
// if the trips could be routed.
type routesPanel struct {
	w      *window
	root   fyne.CanvasObject
	runner *background.Runner

	on         *widget.Check
	weight     *widget.Select
	note       *text
	directions *fyne.Container

	network *network.Network // that the weights are of
	weights []string         // for each of the list's items; "" for the length
}

// directionOptions are the answers to the question of how a list's edges run.
var directionOptions = []option[network.Direction]{
	{label: "One way", value: network.Forward},
	{label: "Both ways", value: network.TwoWay},
}

func newRoutesPanel(w *window) *routesPanel {
	a := w.analysis
	p := &routesPanel{w: w, runner: w.newRunner(), note: caption("").wrapped(w), directions: container.NewGridWithColumns(2)}
	p.on = widget.NewCheck("Route the trips", p.turn)
	p.weight = &widget.Select{PlaceHolder: weightLabel("")}
	p.weight.OnChanged = func(string) {
		a.SetRoutes(matcher.Routes{On: true, Weight: p.weights[p.weight.SelectedIndex()]})
		w.update()
	}
	for _, o := range directionOptions {
		p.directions.Add(widget.NewButton(o.label, func() { a.SetDirection(o.value) }))
	}
	p.root = column(4, checkLine(p.on), p.weight, p.note.Container, p.directions)
	return p
}

func (p *routesPanel) turn(on bool) {
	p.w.analysis.SetRoutes(matcher.Routes{On: on})
	p.w.update()
}

// isOn is also true while routes wait for an answer, or are being prepared.
func (p *routesPanel) isOn() bool {
	return p.w.analysis.WantedRoutes().On || p.w.analysis.RoutesErr != nil
}

func weightLabel(weight string) string {
	if weight == "" {
		return "Shortest paths"
	}
	return "Least " + oneLine(weight)
}

func (p *routesPanel) update() {
	a := p.w.analysis
	routes := a.WantedRoutes()
	setShown(p.root, a.TripPaths != nil && a.TripsErr == nil && a.WhyNotRoute() == "")
	setEnabled(a.CanSetRoutes(), p.on, p.weight)
	showChecked(p.on, p.isOn())

	p.findWeights(routes.On)
	setShown(p.weight, routes.On && len(p.weights) > 1)
	if label := weightLabel(routes.Weight); label != p.weight.Selected {
		p.weight.Selected = label
		p.weight.Refresh()
	}

	setShown(p.directions, a.RoutesErr != nil)
	var question string
	if a.RoutesErr != nil {
		question = "No edge in this list has its reverse. Does each run one way, from its first node to its second, or both ways?"
	}
	p.note.note(question, nil)
}

// findWeights lists the network's numeric attributes in the background, once they are wanted.
func (p *routesPanel) findWeights(wanted bool) {
	var roads *network.Network
	if nodes := p.w.analysis.Nodes; nodes != nil && wanted {
		roads = nodes.Network
	}
	if roads == p.network {
		return
	}
	p.network = roads
	p.weights = nil
	if roads == nil {
		p.runner.Cancel()
		return
	}
	p.runner.Replace(func(context.Context) func() {
		weights := append([]string{""}, route.WeightChoices(roads)...)
		return func() {
			p.weights = weights
			p.weight.Options = nil
			for _, weight := range weights {
				p.weight.Options = append(p.weight.Options, weightLabel(weight))
			}
			p.w.update()
		}
	})
}
