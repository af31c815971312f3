package crs

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wroge/wgs84"
)

// parameters are a projection's numbers under PROJ's names, with the false
// origin in metres.
type parameters map[string]float64

func project(method string, p parameters) (wgs84.Projection, bool) {
	var datum wgs84.Datum
	scale := cmp.Or(p["k"], p["k_0"], 1)
	_, twoParallels := p["lat_2"]
	switch {
	case method == "tmerc":
		return newTransverseMercator(p["lon_0"], p["lat_0"], scale, p["x_0"], p["y_0"]), true
	case method == "lcc" && twoParallels && scale == 1:
		return datum.LambertConformalConic2SP(p["lon_0"], p["lat_0"], p["lat_1"], p["lat_2"], p["x_0"], p["y_0"]).Projection, true
	case method == "aea" && twoParallels:
		return datum.AlbersEqualAreaConic(p["lon_0"], p["lat_0"], p["lat_1"], p["lat_2"], p["x_0"], p["y_0"]).Projection, true
	}
	return nil, false
}

var metresIn = map[string]float64{"": 1, "m": 1, "ft": 0.3048, "us-ft": 1200.0 / 3937}

func fromPROJ(text string) (System, bool) {
	words, p := map[string]string{}, parameters{}
	for term := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(strings.TrimPrefix(term, "+"), "=")
		words[name] = value
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			p[name] = number
		}
	}
	s := System{Name: text, metres: cmp.Or(p["to_meter"], metresIn[words["units"]])}
	if words["proj"] == "merc" && p["a"] == wgs84.A && p["b"] == wgs84.A {
		return mercator(), true
	}
	if !slices.Contains([]string{"", "WGS84", "NAD83"}, words["datum"]) || !slices.Contains([]string{"", "WGS84", "GRS80"}, words["ellps"]) ||
		shifted(words["towgs84"]) || words["a"]+words["R"]+words["pm"]+words["axis"] != "" || s.metres == 0 {
		return s, false
	}
	method := words["proj"]
	switch method {
	case "longlat", "latlong":
		return s, true
	case "utm":
		if p["zone"] < 1 || p["zone"] > 60 {
			return s, false
		}
		method, p = "tmerc", parameters{"lon_0": 6*p["zone"] - 183, "k": 0.9996, "x_0": 500_000}
		if _, south := words["south"]; south {
			p["y_0"] = 10_000_000
		}
	}
	var known bool
	s.projection, known = project(method, p)
	return s, known
}

// shifted reports whether a datum's shift to WGS 84 is more than a few metres.
func shifted(list string) bool {
	for term := range strings.SplitSeq(list, ",") {
		if number, _ := strconv.ParseFloat(strings.TrimSpace(term), 64); math.Abs(number) > 3 {
			return true
		}
	}
	return false
}

var (
	wktTerm = regexp.MustCompile(`(\w+)\[\s*(?:"([^"]*)"\s*,?\s*)?([-+\d.eE, ]*)`)

	// These share the ellipsoid of WGS 84 but lie metres or more from it.
	shiftedDatums = regexp.MustCompile(`(?i)ggrs|greek|israel|ig05|vietnam|kuwait|\bD_NGN|\bNational.Geodetic.Network|cyprus|xrail`)

	wktMethods = map[string]string{
		"transverse_mercator": "tmerc", "gauss_kruger": "tmerc", "albers": "aea", "albers_conic_equal_area": "aea",
		"lambert_conformal_conic": "lcc", "lambert_conformal_conic_2sp": "lcc",
	}
	wktParameters = map[string]string{
		"false_easting": "x_0", "false_northing": "y_0", "scale_factor": "k", "standard_parallel_1": "lat_1", "standard_parallel_2": "lat_2",
		"central_meridian": "lon_0", "longitude_of_center": "lon_0", "latitude_of_origin": "lat_0", "latitude_of_center": "lat_0",
	}
)

// fromWKT reads the first version of WKT, as in .prj files.
func fromWKT(text string) (System, bool) {
	text, _, _ = strings.Cut(text, "VERT") // heights have a unit of their own
	var s System
	var method string
	var projected, ellipsoid bool
	var units []float64
	p, usable := parameters{}, true
	for _, term := range wktTerm.FindAllStringSubmatch(text, -1) {
		keyword, name := strings.ToUpper(term[1]), term[2]
		first, _, _ := strings.Cut(term[3], ",")
		number, _ := strconv.ParseFloat(strings.TrimSpace(first), 64)
		switch s.Name = cmp.Or(s.Name, name); keyword {
		case "PROJCS":
			projected = true
		case "SPHEROID":
			ellipsoid = number == wgs84.A
		case "DATUM":
			usable = usable && !shiftedDatums.MatchString(name)
		case "TOWGS84":
			usable = usable && !shifted(term[3])
		case "PRIMEM":
			usable = usable && number == 0
		case "AXIS":
			usable = usable && name != "Westing" && name != "Southing"
		case "UNIT":
			units = append(units, number)
		case "PROJECTION":
			method = wktMethods[strings.ToLower(name)]
		case "PARAMETER":
			p[wktParameters[strings.ToLower(name)]] = number
		}
	}
	if !usable || !ellipsoid || len(units) == 0 || math.Abs(units[0]-math.Pi/180) > 1e-9 {
		return s, false
	}
	if !projected {
		return s, true
	}
	if webMercator.MatchString(text) {
		return mercator(), true
	}
	s.metres = units[len(units)-1]
	p["x_0"], p["y_0"] = p["x_0"]*s.metres, p["y_0"]*s.metres
	s.projection, usable = project(method, p)
	_, strange := p[""]
	return s, usable && !strange && len(units) == 2 && s.metres > 0
}
