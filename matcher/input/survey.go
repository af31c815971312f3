package input

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"curbside/matcher/table"
)

// A Survey is how a file is being read, for the user to check. Readers fill it
// in as they go, so it also shows how far a failed one came.
type Survey struct {
	Format Format
	Kind   string // the format with its packing

	Layers []string // the sheets, layers or members to choose from
	Layer  string

	Separator  byte
	HeaderLine int
	Header     []string
	Rows       [][]string     // the first ones
	Types      []table.Type   // of the columns, in a format that states them
	Roles      map[int]string // what each chosen column is taken for

	CRS   string
	Nodes string   // what a network's nodes are made from: "its points"
	Times string   // why a trip file's times cannot be used
	Notes []string // sentences on whatever else the user should know
}

func (s *Survey) noteTable(r *table.Reader) {
	s.Separator, s.HeaderLine, s.Header, s.Rows = r.Separator, r.HeaderLine, r.Header, r.Sample
}

// Use notes what a column is taken for.
func (s *Survey) Use(column int, role string) {
	if s.Roles == nil {
		s.Roles = map[int]string{}
	}
	s.Roles[column] = role
}

// Note adds a sentence to the notes.
func (s *Survey) Note(sentence string) { s.Notes = append(s.Notes, sentence) }

// A Fact is a line of a survey.
type Fact struct{ Name, Value string }

// Facts puts the survey in words.
func (s *Survey) Facts() []Fact {
	facts := []Fact{{"Format", s.Kind}}
	if len(s.Layers) > 1 {
		facts = append(facts, Fact{"Layers", strings.Join(s.Layers, ", ")})
	}
	facts = append(facts, Fact{"Layer", s.Layer})
	if s.Format == Text && s.Separator != 0 {
		facts = append(facts, Fact{"Separator", table.SeparatorName(s.Separator)})
	}
	if s.HeaderLine == table.NoHeader {
		facts = append(facts, Fact{"Header", "none"})
	} else if s.HeaderLine > 0 && s.Format != Parquet {
		facts = append(facts, Fact{"Header", fmt.Sprintf("line %d", s.HeaderLine)})
	}
	for _, column := range slices.Sorted(maps.Keys(s.Roles)) {
		role := s.Roles[column]
		facts = append(facts, Fact{strings.ToUpper(role[:1]) + role[1:], s.Header[column]})
	}
	facts = append(facts, Fact{"Pickup time", s.Times}, Fact{"Coordinates", s.CRS}, Fact{"Nodes", s.Nodes})
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Value == "" })
}
