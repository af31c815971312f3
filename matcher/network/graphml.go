package network

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"

	"github.com/paulmach/orb"
	"golang.org/x/net/html/charset"

	"curbside/matcher/fault"
	"curbside/matcher/input"
	"curbside/matcher/table"
)

// A graphElement is a key, a node, an edge or a graph's own datum.
type graphElement struct {
	ID     string `xml:"id,attr"`
	For    string `xml:"for,attr"`
	Name   string `xml:"attr.name,attr"`
	Source string `xml:"source,attr"`
	Target string `xml:"target,attr"`
	Key    string `xml:"key,attr"`
	Text   string `xml:",chardata"`
	Data   []struct {
		Key  string `xml:"key,attr"`
		Text string `xml:",chardata"`
	} `xml:"data"`
}

func (e *graphElement) value(key string) string {
	for _, datum := range e.Data {
		if datum.Key == key {
			return datum.Text
		}
	}
	return ""
}

// readGraphML reads a graph as OSMnx saves it: x and y on the nodes, and crs
// on the graph.
func readGraphML(ctx context.Context, file *input.File, b *builder) (*layer, error) {
	l := &layer{where: counting("line"), hasIDs: true}
	b.Survey.Nodes = "its graph"
	var names, keys []string // of the nodes' attributes
	var crsKey string
	var chosen [3]string // keys, by table.Part

	text := &featureReader{Reader: file, name: b.name}
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = charset.NewReaderLabel
	for ctx.Err() == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return l, nil
		} else if err != nil {
			return nil, err
		}
		start, ok := token.(xml.StartElement)
		if !ok || start.Name.Local == "graphml" || start.Name.Local == "graph" {
			continue
		}
		var e graphElement
		at, _ := decoder.InputPos()
		if err := decoder.DecodeElement(&e, &start); err != nil {
			return nil, err
		}
		text.ended()
		switch kind := start.Name.Local; {
		case kind == "key" && e.For == "graph" && e.Name == "crs":
			crsKey = e.ID
		case kind == "key" && e.For != "graph" && e.For != "edge":
			names, keys = append(names, e.Name), append(keys, e.ID)
		case kind == "data" && e.Key == crsKey && chosenIsXY(names, b.options):
			l.crs = e.Text
		case kind == "edge":
			l.links = append(l.links, [2]string{e.Source, e.Target})
		case kind == "node":
			if l.points == nil {
				if chosen, err = b.graphKeys(names, keys); err != nil {
					return nil, err
				}
			}
			x, _ := table.Number([]byte(e.value(chosen[table.Lon])))
			y, _ := table.Number([]byte(e.value(chosen[table.Lat])))
			l.points = append(l.points, point{orb.Point{x, y}, cmp.Or(e.value(chosen[table.ID]), e.ID), at})
		}
	}
	return nil, ctx.Err()
}

// chosenIsXY reports whether positions come from x and y, which alone are in
// the graph's coordinate system.
func chosenIsXY(names []string, o Options) bool {
	return table.Named(names, "x") != nil && cmp.Or(o.Lon, "x") == "x"
}

// graphKeys returns the keys of the position and, if one was chosen, the id.
func (b *builder) graphKeys(names, keys []string) (chosen [3]string, err error) {
	b.Survey.Header = names
	for part, name := range [...]string{b.options.Lon, b.options.Lat} {
		found := table.Named(names, cmp.Or(name, "xy"[part:part+1]))
		if found == nil && name == "" {
			found = table.Find(names, table.NoEnd, table.Part(part))
		}
		if len(found) != 1 {
			return chosen, &fault.Error{
				File: b.name, Cause: "its nodes have no " + cmp.Or(name, "x and y coordinates"),
				Remedy: "Save the graph with its nodes' positions, as OSMnx's save_graphml does.",
			}
		}
		chosen[part] = keys[found[0]]
		b.Survey.Use(found[0], "node "+table.Part(part).String())
	}
	if b.options.ID != "" {
		at, err := b.idAmong(names)
		if at >= 0 && err == nil {
			chosen[table.ID] = keys[at]
		}
		return chosen, err
	}
	return chosen, nil
}
