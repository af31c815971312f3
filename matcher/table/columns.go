package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"curbside/matcher/fault"
)

// End tells the columns of a trip's or an edge's two ends apart.
type End uint8

// The ends that a column name can speak of.
const (
	NoEnd       End = iota // lon, stop_lat, node_id
	Origin                 // pickup_longitude, Start_Lat, O_ID
	Destination            // dropoff_longitude, End_Lat, D_ID
)

// Part is one of the values that place a point, or say when.
type Part uint8

// The parts that a column name can speak of.
const (
	Lon Part = iota
	Lat
	ID
	Time
)

func (p Part) String() string { return [...]string{"longitude", "latitude", "id", "time"}[p] }

// The vocabulary is closed: a name with an unknown word in it is not taken
// for a coordinate, because a wrong column would give a wrong answer silently.
var (
	endWords = [...]string{
		NoEnd:       ``,
		Origin:      `(tpep|lpep|trip)?(pickup|pu|start|started|origin|orig|from|source|o)`,
		Destination: `(tpep|lpep|trip)?(dropoff|do|end|ended|destination|dest|to|target|d)`,
	}
	// Best first: a projected layer often has both x,y and lon,lat.
	partWords = [...][]string{
		Lon:  {`(longitude|long|lon|lng)`, `x`},
		Lat:  {`(latitude|lat)`, `y`},
		ID:   {`(node|vertex)(id)?`, `(osm)?id`},
		Time: {`(datetime|timestamp|at)`, `time`, `date`},
	}
)

const fillerWords = `(node|stop|station|point|location|centroid|coord|coordinate|gps|wgs84|deg|degrees)*`

// patterns holds, for each end and part, the names that mean it, best first.
var patterns = func() (all [len(endWords)][len(partWords)][]*regexp.Regexp) {
	for end, endWord := range endWords {
		for part, words := range partWords {
			for _, word := range words {
				name := fillerWords + word + fillerWords
				all[end][part] = append(all[end][part], regexp.MustCompile(`^(`+endWord+name+`|`+name+endWord+`)$`))
			}
		}
	}
	return all
}()

// Find returns the columns whose names best mean the given part of the given
// end, whatever their letter case, spaces and punctuation.
func Find(header []string, end End, part Part) []int {
	for _, pattern := range patterns[end][part] {
		if found := matching(header, meaning(pattern)); found != nil {
			return found
		}
	}
	return nil
}

// FindAll is [Find] with the less likely columns after the best.
func FindAll(header []string, end End, part Part) []int {
	var found []int
	for _, pattern := range patterns[end][part] {
		found = append(found, matching(header, meaning(pattern))...)
	}
	return found
}

func meaning(pattern *regexp.Regexp) func(name string) bool {
	return func(name string) bool { return pattern.MatchString(squash(name)) }
}

// Named returns the columns with the given name, or failing that with the
// name in another letter case.
func Named(header []string, want string) []int {
	want = strings.TrimSpace(want)
	if found := matching(header, func(name string) bool { return name == want }); found != nil {
		return found
	}
	return matching(header, func(name string) bool { return strings.EqualFold(name, want) })
}

func matching(header []string, wanted func(name string) bool) []int {
	var found []int
	for column, name := range header {
		if wanted(name) {
			found = append(found, column)
		}
	}
	return found
}

// squash keeps a name's letters and digits, in lower case.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// One returns the only column in found. If there is none or there are several,
// the error says what was sought and ends with the remedy.
func (r *Reader) One(found []int, sought, remedy string) (int, error) {
	if len(found) == 1 {
		return found[0], nil
	}
	e := &fault.Error{File: r.Name, Line: r.HeaderLine, Remedy: remedy}
	switch {
	case len(found) > 1:
		e.Cause = fmt.Sprintf("both %s and %s could be the %s",
			fault.Quote(r.Header[found[0]]), fault.Quote(r.Header[found[1]]), sought)
	case slices.ContainsFunc(r.Header, func(name string) bool { return strings.ContainsAny(name, ".,") && IsNumber([]byte(name)) }):
		e.Cause = "the file starts with numbers, not with column names"
		e.Remedy = "Add a first line that names the columns, such as id,lon,lat, in the file's own order."
	default:
		e.Cause = fmt.Sprintf("there is no %s among %s", sought, listNames(r.Header))
	}
	return 0, e
}

func listNames(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fault.Quote(name))
	}
	list := strings.Join(quoted, ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}
