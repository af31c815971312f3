package crs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"curbside/internal/fault"
)

// What PROJ's names stand for.
var (
	projUnits = map[string]float64{"m": 1, "km": 1000, "ft": 0.3048, "us-ft": 1200.0 / 3937, "yd": 0.9144, "link": 0.201168}

	projDatums = map[string]int{
		"WGS84": 6326, "NAD83": 6269, "NAD27": 6267, "OSGB36": 6277, "potsdam": 6314, "nzgd49": 6272,
		"ire65": 6299, "GGRS87": 6121, "hermannskogel": 6312, "carthage": 6223,
	}
	projEllipsoids = map[string]ellipsoid{
		"WGS84": wgs84, "GRS80": ellipsoidOf(6378137, 298.257222101), "WGS72": ellipsoidOf(6378135, 298.26),
		"airy": ellipsoidOf(6377563.396, 299.3249646), "mod_airy": ellipsoidOf(6377340.189, 299.3249646),
		"bessel": ellipsoidOf(6377397.155, 299.1528128), "intl": ellipsoidOf(6378388, 297), "krass": ellipsoidOf(6378245, 298.3),
		"clrk66": ellipsoidOf(6378206.4, 294.9786982), "clrk80": ellipsoidOf(6378249.145, 293.4663),
		"clrk80ign": ellipsoidOf(6378249.2, 293.4660213), "aust_SA": ellipsoidOf(6378160, 298.25),
		"GRS67": ellipsoidOf(6378160, 298.247167427), "helmert": ellipsoidOf(6378200, 298.3),
	}
	projMeridians = map[string]float64{
		"greenwich": 0, "paris": 2.33722917, "rome": 12.45233333, "ferro": -17.66666667, "lisbon": -9.13190611,
	}

	// These say nothing of where a point lies.
	projIgnored = []string{"no_defs", "type", "wktext", "title", "over", "vunits", "vto_meter", "geoidgrids", "geoid_crs"}
)

// terms are the names and values in a PROJ string.
type terms map[string]string

// splitTerms reads a PROJ string. Any +init is replaced by the terms of the system
// that it names, which the others override.
func splitTerms(text string) (terms, error) {
	own := terms{}
	for term := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(strings.TrimPrefix(term, "+"), "=")
		if name == "k_0" {
			name = "k"
		}
		if earlier, repeated := own[name]; repeated && earlier != value {
			return nil, fmt.Errorf("+%s is given twice", name)
		}
		own[name] = value
	}
	base, ok := own["init"]
	if !ok {
		return own, nil
	}
	listed, err := lookUp(strings.TrimPrefix(strings.ToLower(base), "epsg:"))
	if err != nil {
		return nil, err
	}
	all, err := splitTerms(listed)
	if err != nil {
		return nil, err
	}
	delete(own, "init")
	maps.Copy(all, own)
	return all, nil
}

// fromPROJ reads a PROJ string, every term of which must be understood.
func fromPROJ(text string) (definition, error) {
	d := definition{name: text, unit: 1, parameters: parameters{}}
	all, err := splitTerms(text)
	if err != nil {
		return d, err
	}
	switch all["proj"] {
	case "longlat", "latlong", "lonlat", "latlon":
	case "utm", "etmerc":
		d.method = "tmerc"
	default:
		d.method = all["proj"]
		if _, known := methods[d.method]; !known {
			return d, errMethod
		}
	}
	// In this order +a comes before +b, +ellps before +f and +rf, and +to_meter after +units.
	names := slices.Sorted(maps.Keys(all))
	if _, ok := all["to_meter"]; ok {
		names = append(names, "to_meter")
	}
	for _, name := range names {
		understood := d.setTerm(name, all[name], all)
		if !understood {
			return d, fmt.Errorf("%s is not understood", fault.Quote(strings.TrimSuffix("+"+name+"="+all[name], "=")))
		}
	}
	if all["proj"] == "utm" && all["zone"] == "" {
		return d, errors.New("it has no +zone")
	}
	if d.isOnWebSphere() {
		d.useWebMercator()
		return d, nil
	}
	if d.datum == nil {
		d.ellipsoid = cmp.Or(d.ellipsoid, wgs84)
	}
	if all["nadgrids"] != "" && d.ellipsoid != (ellipsoid{}) && !d.ellipsoid.resembles(wgs84) {
		return d, errDatum
	}
	return d, nil
}

// setTerm applies a term, and reports whether it is understood. Its meaning may
// depend on the string's other terms.
func (d *definition) setTerm(name, value string, all terms) bool {
	isUTM := all["proj"] == "utm"
	number, isNumber := parseNumber(value)
	var ok bool
	switch name {
	case "proj":
		return true
	case "lon_0", "lat_0", "lat_1", "lat_2", "lat_ts":
		d.parameters[name], ok = parseAngle(value)
		return ok && d.method != "" && !isUTM
	case "x_0", "y_0", "k":
		d.parameters[name] = number
		return isNumber && d.method != "" && !isUTM
	case "zone":
		maps.Copy(d.parameters, parameters{"lon_0": 6*number - 183, "k": 0.9996, "x_0": 500_000})
		return isUTM && number == math.Trunc(number) && number >= 1 && number <= 60
	case "south":
		d.parameters["y_0"] = 10_000_000
		return isUTM && value == ""
	case "north":
		return isUTM && value == ""
	case "units":
		if d.method == "" { // PROJ ignores a length here too
			return value == "m" || strings.HasPrefix(value, "deg")
		}
		d.unit, ok = projUnits[value]
		return ok
	case "to_meter":
		d.unit = number
		return isNumber && d.method != ""
	case "axis":
		return value == "enu"
	case "nadgrids":
		return value == "@null"
	}
	return slices.Contains(projIgnored, name) || d.setDatumTerm(name, value, all)
}

func (d *definition) setDatumTerm(name, value string, all terms) bool {
	number, isNumber := parseNumber(value)
	var ok bool
	switch name {
	case "datum": // epsg.txt gives it by its code
		d.datum = findDatum(cmp.Or(projDatums[value], int(number)), value)
		return d.datum != nil
	case "ellps":
		named, known := projEllipsoids[value]
		if all["a"] == "" && all["R"] == "" {
			d.ellipsoid = named
		}
		return known
	case "a", "R":
		d.ellipsoid = ellipsoid{a: number}
		return isNumber
	case "b":
		d.ellipsoid.f = 1 - number/d.ellipsoid.a
		return isNumber && d.ellipsoid.a > 0
	case "f":
		d.ellipsoid.f = number
		return isNumber
	case "rf":
		d.ellipsoid = ellipsoidOf(d.ellipsoid.a, number)
		return isNumber
	case "pm":
		d.primeMeridian, ok = projMeridians[value]
		if !ok {
			d.primeMeridian, ok = parseAngle(value)
		}
		return ok
	case "towgs84":
		d.toWGS84, ok = parseHelmert(strings.Split(value, ","))
		return ok
	}
	return false
}

// parseNumber reads a finite number.
func parseNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, false
	}
	return number, true
}

var sexagesimal = regexp.MustCompile(`^([-+]?)(\d+\.?\d*)(?:[dD°](?:(\d+\.?\d*)(?:'(?:(\d+\.?\d*)"?)?)?)?)?([NSEWnsew]?)$`)

// parseAngle reads degrees, such as -74.5, -74d30 or 74d30'0"W.
func parseAngle(text string) (float64, bool) {
	if number, ok := parseNumber(text); ok {
		return number, true
	}
	match := sexagesimal.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	sign := match[1]
	side := match[5]
	degrees, _ := parseNumber(match[2]) // a part that is left out is 0
	minutes, _ := parseNumber(match[3])
	seconds, _ := parseNumber(match[4])
	angle := degrees + minutes/60 + seconds/3600
	if sign == "-" || strings.ContainsAny(side, "SWsw") {
		angle = -angle
	}
	return angle, minutes < 60 && seconds < 60 && (sign == "" || side == "")
}
