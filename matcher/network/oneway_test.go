package network_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/app/apptest"
	"curbside/matcher/network"
)

// waysAlong says which ways a network's edges may be travelled, each as "east" or "west".
func waysAlong(n *network.Network) string {
	var ways []string
	for i, edge := range n.Edges {
		along, against := "east", "west"
		if n.Points[edge.From].Lon() > n.Points[edge.To].Lon() {
			along, against = against, along
		}
		ways = append(ways, map[network.Direction]string{
			network.Forward: along, network.Backward: against, network.TwoWay: "both", network.Unstated: "unstated",
		}[n.Directions[i]])
	}
	return strings.Join(ways, " ")
}

const (
	eastLine = `"LINESTRING (8 50, 9 50)"`
	westLine = `"LINESTRING (9 50, 8 50)"`
)

func TestDirectionsOfOSMWays(t *testing.T) {
	for tags, want := range map[string]string{
		"residential": "both", "residential oneway=no": "both", "residential oneway=yes": "east", "residential oneway=1": "east",
		"residential oneway=true": "east", "residential oneway=-1": "west", "residential oneway=reverse": "west",
		"primary oneway=reversible": "both", "primary oneway=alternating": "both", "primary oneway:bicycle=yes": "both",
		"primary junction=roundabout": "east", "primary junction=roundabout oneway=no": "both",
		"primary junction=roundabout oneway=-1": "west", "primary junction=circular": "both",
		"motorway": "east", "motorway oneway=no": "both", "motorway oneway=-1": "west", "motorway oneway=reversible": "both",
		"motorway_link": "both", "motorway_link oneway=yes": "east", "trunk": "both",
	} {
		words := strings.Fields(tags)
		n, err := read(t, strings.Replace(osm(way([]int{1, 2}, words[1:]...)), "residential", words[0], 1))
		require.NoError(t, err, tags)
		assert.Equal(t, want, waysAlong(n), tags)
	}
}

func TestDirectionsOfOSMWaysThatGDALHasConverted(t *testing.T) {
	for tags, want := range map[string]string{
		`"lanes"=>"2","oneway"=>"yes"`: "east", `"oneway"=>"-1"`: "west", `"junction"=>"roundabout"`: "east",
		`"junction"=>"roundabout","oneway"=>"no"`: "both", `"oneway:bicycle"=>"yes"`: "both", `"cycleway:oneway"=>"yes"`: "both",
	} {
		n, err := read(t, lineFeature(fmt.Sprintf(`"highway":"primary","other_tags":%q`, tags), "[[8,50],[9,50]]"))
		require.NoError(t, err, tags)
		assert.Equal(t, want, waysAlong(n), tags)
	}
}

func TestSpellingsOfOnewayInEveryFormat(t *testing.T) {
	formats := map[string]string{
		"WKT":       "ONEWAY,wkt\n%s," + eastLine,
		"edge list": bareHeader + ",one_way" + rowAB + ",%s",
		"GeoJSON":   lineFeature(`"oneway":"%s"`, "[[8,50],[9,50]]"),
		"GraphML":   graphML("undirected", `<edge source="a" target="b"><data key="o">%s</data></edge>`),
		"GMNS":      "link_id,from_node_id,to_node_id,directed,geometry\n1,a,b,%s," + eastLine,
	}
	for want, spellings := range map[string]string{
		"east": "yes,Y,True,T,1,1.0,FT,forward,One Way,one-way",
		"west": "-1,-1.0,reverse,TF,backward",
		"both": "no,N,False,F,0,0.0,B,both,Two-Way,reversible",
	} {
		for spelling := range strings.SplitSeq(spellings, ",") {
			for format, text := range formats {
				n, err := read(t, fmt.Sprintf(text, spelling))
				require.NoError(t, err, format)
				assert.Equal(t, want, waysAlong(n), "%s in %s", spelling, format)
				assert.NotContains(t, strings.Join(n.Inspection.Notes, " "), "names no direction")
			}
		}
	}
}

func TestAOnewayThatIsNotUnderstoodIsPointedOut(t *testing.T) {
	n, err := read(t, bareHeader+",oneway"+rowAB+",NB"+rowBC+",None")
	require.NoError(t, err)
	assert.Equal(t, "both both", waysAlong(n))
	assert.Contains(t, strings.Join(n.Inspection.Notes, " "), `such as "NB", and is taken as empty: 1.`)
}

func TestDirectionsThatTheWholeFileDecides(t *testing.T) {
	const roads = "oneway,highway,junction,wkt\nno,primary,,\"LINESTRING (1 50, 2 50)\"\n"
	for _, c := range []struct {
		name, text string
		assumed    network.Direction
		want       string
	}{
		{name: "a list with no reverse", text: bareHeader + rowAB + rowBC, want: "unstated unstated"},
		{name: "said to be directed", text: bareHeader + rowAB + rowBC, assumed: network.Forward, want: "east east"},
		{name: "a list with a reverse", text: bareHeader + rowAB + rowBA + rowBC, want: "east west east"},
		{name: "said to be undirected", text: bareHeader + rowAB + rowBA, assumed: network.TwoWay, want: "both both"},
		{name: "the file goes first", text: bareHeader + ",oneway" + rowAB + ",yes", assumed: network.TwoWay, want: "east"},
		{name: "an empty oneway", text: bareHeader + ",oneway" + rowAB + ",", want: "unstated"},
		{name: "lines drawn twice", text: "name,wkt\nA," + eastLine + "\nA," + westLine, want: "both both"},
		{name: "a motorway's line", text: roads + ",motorway,," + westLine, want: "both west"},
		{name: "a roundabout's line", text: roads + ",primary,roundabout," + eastLine, want: "both east"},
		{name: "Geofabrik's F", text: "fclass,oneway,wkt\nprimary,F," + eastLine, want: "east"},
		{name: "Geofabrik's T", text: "fclass,oneway,wkt\nprimary,T," + eastLine, want: "west"},
		{name: "FT beside B", text: "oneway,wkt\nB," + eastLine + "\nFT," + eastLine, want: "both east"},
		{name: "TF beside B", text: "oneway,wkt\nB," + eastLine + "\nTF," + eastLine, want: "both west"},
		{name: "from is u", text: "u,v,from,to,oneway,wkt\na,b,a,b,True," + eastLine, want: "east"},
		{name: "from is v", text: "u,v,from,to,oneway,wkt\na,b,b,a,True," + westLine, want: "west"},
		{name: "a directed graph", text: graphML("directed", `<edge source="b" target="a"/>`), assumed: network.TwoWay, want: "west"},
	} {
		n, err := network.Read(t.Context(), apptest.Write(t, "network", c.text), network.Options{Direction: c.assumed})
		require.NoError(t, err, c.name)
		assert.Equal(t, c.want, waysAlong(n), c.name)
	}
}
