package formula

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/matcher/clock"
	"curbside/matcher/table"
)

// testRows is rows of cells.
type testRows [][]string

func (s testRows) Len() int                    { return len(s) }
func (s testRows) Cell(column, row int) []byte { return []byte(s[row][column]) }
func (testRows) Grouping() byte                { return ',' }
func (testRows) NeedZone([]byte)               {}

func (testRows) Moment(text []byte, _ int, _ *TimeSource) clock.Moment {
	return clock.ParseMoment(text, clock.MonthFirst)
}

func (s testRows) Texts(column int, texts [][]byte) {
	for row := range s {
		texts[row] = s.Cell(column, row)
	}
}

func (s testRows) Numbers(column int, numbers []float64) {
	for row := range s {
		numbers[row], _ = table.Number(s.Cell(column, row))
	}
}

var (
	columns = []Column{
		{Name: "a"}, {Name: "b"}, {Name: "Paid By"}, {Name: "from"}, {Name: "to"},
		{Name: "id", ID: true}, {Name: "status", Kind: Text, Words: []string{"matched", "too_far"}},
	}
	rows = testRows{
		{"6", "4", "CSH", "2014-01-06 07:10:00", "2014-01-06 07:22:30", "007", "matched"},
		{"", "0", "", "1/12/2014 11:59 PM", "1/13/2014 12:01 AM", "-1", "too_far"},
		{"x", "NA", "Crd", "2014-03-09T01:30:00-05:00", "2014-03-09T03:30:00.5-04:00", "182891173641581479", "matched"},
	}
)

// results gives each row's value, with _ for an empty one and ! for a failure.
func results(t *testing.T, source string, rows testRows) []string {
	t.Helper()
	f, err := Compile(source, columns)
	require.NoError(t, err)
	values := new(Evaluator).Run(f, rows)
	marks := map[State]string{Empty: "_", Failed: "!"}
	var all []string
	for i, state := range values.States {
		all = append(all, string(values.Append(nil, f.Kind, i))+marks[state])
	}
	return all
}

func TestEmptyCellsBehaveAsInSQLAndFailuresShow(t *testing.T) {
	for source, want := range map[string]string{
		`a * b + 3`:                   "27 _ !",
		`a / b`:                       "1.5 _ !",
		`1 / b`:                       "0.25 ! _",
		`b != 0 && 1 / b > 0`:         "true false _",
		`b == 0 || a > 9`:             "false true !",
		`!(a > 1)`:                    "false _ !",
		`(a ?? b ?? 9) + 1`:           "7 1 !",
		`b ?? 9`:                      "4 0 9",
		`a > 1 ? "big" : "else"`:      "big else !",
		`b > 0 ? nil : 1`:             "_ 1 1",
		`a == nil`:                    "false true false",
		`b != nil`:                    "true true false",
		`a > b`:                       "true _ _",
		`b < "10"`:                    "true true _",
		`-a % 4 + 2 ^ b`:              "14 _ !",
		`round(a / 7, 2)`:             "0.86 _ !",
		`max(b, 1, -2) + int("2.9")`:  "6 3 _",
		`b in [4, 5.5]`:               "true false _",
		`b not in 1..4`:               "false true _",
		`$env["Paid By"] ?? "none"`:   "CSH none Crd",
		`upper(paid_by) + string(1)`:  "CSH1 _ CRD1",
		`paid_by in ["CSH"]`:          "true _ false",
		`paid_by matches "^C[a-z]+$"`: "false _ true",
		`paid_by startsWith "CS"`:     "true _ false",
		`len(paid_by)`:                "3 _ 3",

		`hour(from)`:                   "7 23 1",
		`weekday(from)`:                "1 7 7",
		`minute(to) + 100 * day(to)`:   "622 1301 930",
		`date(to)`:                     "2014-01-06 2014-01-13 2014-03-09",
		`seconds_between(from, to)`:    "750 120 3600.5",
		`from >= "2014-01-10"`:         "false true true",
		`from < to`:                    "true true true",
		`hour(a)`:                      "! _ !",
		`hour("2014-01-06")`:           "! ! !",
		`round(distance(0, 0, 0, b))`:  "444780 0 _",
		`id == -1`:                     "false true false",
		`id == 7`:                      "false false false",
		`id == 182891173641581478`:     "false false false",
		`id in [182891173641581479]`:   "false false true",
		`status == "too_far" and true`: "false true false",
	} {
		assert.Equal(t, want, strings.Join(results(t, source, rows), " "), source)
	}
}

func TestAmountsAreReadAsSpreadsheetsShowThemUnlessAmbiguous(t *testing.T) {
	for cell, want := range map[string]string{
		"1,250.5": "1250.5", "-1.250,5": "-1250.5", "$1,250,000": "1250000", "1\u00a0250,5 €": "1250.5",
		"1'250": "1250", "£8.50": "8.5", "0,250": "0.25", "1.250": "1.25",
		"1,250": "!", "$1,250": "!", "12,50.5": "!", "$": "!", "8 km": "!",
	} {
		assert.Equal(t, []string{want}, results(t, "float(string(a))", testRows{{cell}}), cell)
	}
	assert.Equal(t, []string{"!", "true"}, results(t, "a > b", testRows{{"1,250", "900"}, {"1,250.0", "900"}}))
}

func TestMistakesAreReportedWithTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		`a > 1 && stauts == "x"`:               `at character 10, there is no column "stauts". The nearest is status`,
		`payd_by == "x"`:                       `The nearest is $env["Paid By"]`,
		`status == "toofar"`:                   `at character 11, status is never "toofar". The nearest is "too_far"`,
		`huor(from) > 1`:                       `at character 1, there is no function "huor". The nearest is hour(time)`,
		`hour(from, to) > 1`:                   `wrong number of values`,
		`a = 1`:                                `at character 3, "=" does not belong here`,
		`a >`:                                  `at character 4, something is missing`,
		`a + 1`:                                `true or false is needed, not a number`,
		`status > 1`:                           `text is needed, not a number`,
		`a == null`:                            `Write nil`,
		`a in b`:                               `in needs a list`,
		`a matches "("`:                        `regular expression`,
		`map([1], # > 1)`:                      `no function "map"`,
		`{x: 1}`:                               `is not something that a formula can use`,
		strings.Repeat("a+", MaxDepth) + "a>1": "operations depend on each other",
		strings.Repeat("(", MaxLength+1):       "passes the limit",
	} {
		_, err := CompileTest(source, columns)
		assert.ErrorContains(t, err, want)
	}
}

func TestFullRowsGiveWhatExprItselfGives(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	pick := func(words ...string) string { return words[rng.IntN(len(words))] }
	var number, test func(depth int) string
	number = func(depth int) string {
		if depth == 0 {
			return pick("a", "b", "2.5", "-3.0")
		}
		return pick(number(depth-1)+pick(" + ", " - ", " * ")+number(depth-1), pick("abs", "floor", "round", "-")+"("+number(depth-1)+")",
			"("+test(depth-1)+" ? "+number(depth-1)+" : "+number(depth-1)+")", "min("+number(depth-1)+", b)")
	}
	test = func(depth int) string {
		if depth == 0 {
			return number(0) + pick(" < ", " <= ", " == ", " != ", " >= ", " > ") + number(0)
		}
		return pick(test(depth-1)+pick(" && ", " || ")+test(depth-1), "!("+test(depth-1)+")")
	}
	for range 300 {
		source := number(3)
		a := float64(rng.IntN(9)) / 2
		b := float64(rng.IntN(9) - 4)
		want, err := expr.Eval(source, map[string]float64{"a": a, "b": b})
		require.NoError(t, err)
		row := []string{string(table.AppendNumber(nil, a)), string(table.AppendNumber(nil, b))}
		got, err := strconv.ParseFloat(results(t, source, testRows{row})[0], 64)
		require.NoError(t, err)
		require.InDelta(t, want, got, 0, source)
	}
}

func FuzzFormulas(f *testing.F) {
	for _, seed := range []string{
		`a ?? b ?? nil`, `a > 1 ? from : to`, `string(nil) + id`, `status in ["matched"] || nil == nil`, `hour(1) in 1..b`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := Compile(source, columns); err == nil {
			require.Len(t, results(t, source, rows), len(rows))
		}
	})
}

func TestANumberInAListEqualsEverySpellingOfItEvenBesideText(t *testing.T) {
	spellings := testRows{{"5"}, {"5.0"}, {"x"}, {"y"}, {"6"}}
	assert.Equal(t, []string{"true", "true", "true", "false", "false"}, results(t, `a in [5, "x"]`, spellings))
}
