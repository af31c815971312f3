package trips_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"curbside/app/apptest"
	"curbside/app/result"
	"curbside/matcher"
	"curbside/matcher/clock"
	"curbside/matcher/export"
	"curbside/matcher/input"
	"curbside/matcher/table"
	"curbside/matcher/trips"
)

const nodes = "id,lon,lat\nA,-73.99,40.75\nB,-73.98,40.76\n"

type trip struct {
	When time.Time `parquet:"started_at,timestamp(microsecond:local)"`
	Lon  *float64  `parquet:"start_lng,optional"`
	Lat  float64   `parquet:"start_lat"`
	Note string    `parquet:"note"`
}

// someTrips returns trips that go to A, to B and to neither, each an hour after the last.
func someTrips(n int) []trip {
	nodeLons := []float64{-73.99, -73.98}
	all := make([]trip, n)
	for i := range all {
		all[i] = trip{
			When: time.Date(2014, 1, 13, i, 30, 0, 0, time.UTC),
			Lat:  40.7500001234 + float64(i%3)/100,
			Note: fmt.Sprint("a, \"b\" ", i),
		}
		if i%3 < 2 {
			all[i].Lon = new(nodeLons[i%3])
		}
	}
	return all
}

func asCSV(all []trip) string {
	text := []byte("started_at,start_lng,start_lat,note\n")
	for _, t := range all {
		text = fmt.Append(text, t.When.Format(time.DateTime), ",")
		if t.Lon != nil {
			text = fmt.Append(text, *t.Lon)
		}
		text = append(table.AppendCell(fmt.Append(text, ",", t.Lat, ","), []byte(t.Note)), '\n')
	}
	return string(text)
}

func zipped(t *testing.T, namesAndTexts ...string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for member := range slices.Chunk(namesAndTexts, 2) {
		file, err := archive.Create(member[0])
		require.NoError(t, err)
		_, err = io.WriteString(file, member[1])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.String()
}

func asExcel(t *testing.T, all []trip) string {
	t.Helper()
	book := excelize.NewFile()
	rounded, err := book.NewStyle(&excelize.Style{NumFmt: 2})
	require.NoError(t, err)
	require.NoError(t, book.SetColStyle("Sheet1", "B:C", rounded))
	require.NoError(t, book.SetCellStr("Sheet1", "A1", "Trips in January"))
	require.NoError(t, book.SetSheetRow("Sheet1", "A3", &[]string{"started_at", "start_lng", "start_lat", "note"}))
	for i, row := range all {
		at := func(column string) string { return fmt.Sprint(column, i+4) }
		require.NoError(t, book.SetCellValue("Sheet1", at("A"), row.When))
		if row.Lon != nil {
			require.NoError(t, book.SetCellValue("Sheet1", at("B"), *row.Lon))
		}
		require.NoError(t, book.SetCellValue("Sheet1", at("C"), row.Lat))
		require.NoError(t, book.SetCellStr("Sheet1", at("D"), row.Note))
	}
	out, err := book.WriteToBuffer()
	require.NoError(t, err)
	return out.String()
}

// formats returns the same trips in every format, by name.
func formats(t *testing.T, all []trip) map[string]string {
	t.Helper()
	text := asCSV(all)
	var gz, columnar bytes.Buffer
	compressor := gzip.NewWriter(&gz)
	_, err := io.WriteString(compressor, text)
	require.NoError(t, err)
	require.NoError(t, compressor.Close())
	zst, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	require.NoError(t, parquet.Write(&columnar, all, parquet.MaxRowsPerRowGroup(700)))
	return map[string]string{
		"gzip": gz.String(), "zstd": string(zst.EncodeAll([]byte(text), nil)), "Parquet": columnar.String(), "Excel": asExcel(t, all),
		"zip":         zipped(t, "README.txt", "Notes", "data/t.csv", text, "__MACOSX/._t.csv", "\x00"),
		"gzip in zip": zipped(t, "t.csv.gz", gz.String()),
	}
}

func TestEveryFormatGivesThePlainFilesResult(t *testing.T) {
	all := someTrips(6000)
	mornings := matcher.Filter{Period: clock.Period{SkipHours: clock.SkipOutside(7, 9, 24)}}
	run := func(t *testing.T, content string) (whole, ids string, rows []result.Row) {
		t.Helper()
		job := apptest.JobOf(t, nodes, content)
		whole, _ = apptest.Export(t, job, export.Options{})
		kept, err := result.Collect(t.Context(), job, nil)
		require.NoError(t, err)
		rows, err = kept.View(100_00, matcher.Filter{}, 0).Read(t.Context(), []int{1, 701, 5999})
		require.NoError(t, err)
		for i := range rows {
			status := result.Match{Match: matcher.Match{Status: rows[i].Status}}
			rows[i] = result.Row{Number: rows[i].Number, Fields: rows[i].Fields, Match: status}
		}
		job.Filter = mornings
		ids, _ = apptest.Export(t, job, export.Options{IDsOnly: true})
		return whole, ids, rows
	}
	whole, ids, rows := run(t, asCSV(all))
	require.Equal(t, strings.Repeat("B\n-1\nA\n", 250), ids)
	for name, content := range formats(t, all) {
		t.Run(name, func(t *testing.T) {
			gotWhole, gotIDs, gotRows := run(t, content)
			assert.Equal(t, strings.Split(whole, "\n"), strings.Split(gotWhole, "\n"))
			assert.Equal(t, ids, gotIDs)
			assert.Equal(t, rows, gotRows)
		})
	}
}

func TestADamagedFileIsNeverAShortResult(t *testing.T) {
	for name, content := range formats(t, someTrips(3000)) {
		middle := len(content) / 2
		holed := content[:middle] + strings.Repeat("\x00", 40) + content[middle+40:]
		for how, damaged := range map[string]string{"cut": content[:middle], "holed": holed} {
			_, err := export.Run(t.Context(), apptest.JobOf(t, nodes, damaged), apptest.To(io.Discard, export.Options{}), nil)
			assert.ErrorContains(t, err, "Download or export it again", "%s, %s", name, how)
		}
	}
}

func TestAnArchivesTablesAreOneJobInNameOrder(t *testing.T) {
	job := apptest.JobOf(t, nodes, zipped(t, "b.csv", "lon,lat\n-73.98,40.76\n", "a.csv", "lat;lon\n40.75;-73.99\n"))
	got, _ := apptest.Export(t, job, export.Options{})
	assert.Contains(t, got, "\n40.75,-73.99,a.csv,A,A,0.00,matched\n40.76,-73.98,b.csv,B,")
	job.Reading.Layer = "b.csv"
	got, _ = apptest.Export(t, job, export.Options{IDsOnly: true})
	assert.Equal(t, "B\n", got)
}

func TestParquetTypesAreSpelledPlainly(t *testing.T) {
	type row struct {
		Lon   float32  `parquet:"lon"`
		Lat   int64    `parquet:"lat,decimal(2:10)"`
		Day   int32    `parquet:"day,date"`
		Large uint64   `parquet:"large"`
		Tags  []string `parquet:"tags,list"`
		Paid  bool     `parquet:"paid"`
	}
	var content bytes.Buffer
	require.NoError(t, parquet.Write(&content, []row{{-73.99, 4075, 16079, 1 << 63, []string{"a", "b"}, true}, {Lat: -5}}))
	got, _ := apptest.Export(t, apptest.JobOf(t, nodes, content.String()), export.Options{})
	assert.Contains(t, got, "lon,lat,day,large,tags,paid,")
	assert.Contains(t, got, "\n-73.98999786376953,40.75,2014-01-09,9223372036854775808,\"a,b\",true,A,")
	assert.Contains(t, got, "\n0,-0.05,1970-01-01,0,,false,-1,")
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	gbk, err := simplifiedchinese.GBK.NewEncoder().String("上车经度,上车纬度\n-73.99,40.75\n,\n")
	require.NoError(t, err)
	reading := func(options input.Options) trips.Options { return trips.Options{Options: options} }
	for text, options := range map[string]trips.Options{
		"名字|纬度|经度\nx|+40.75|-7.399e1\ny||\n":                                                          {},
		"  name    LON     LAT\n\"a  b\"  -73.99\t40.75 \n   c      NA      NA":                       {},
		"dropoff_location,Pickup Centroid Location\nPOINT (1 2),POINT (-73.99 40.75)\nPOINT (1 2),\n": {},
		"Trips,\n,\nwhen,geom\n9 Jan 2014,POINT (-73.99 40.75)\n9 Jan 2014,\n":                        {},
		"lon,lat\n(73.99),40.75\n(n/a),\n":                                                            {},
		"lon;lat\n73,99-;40,75\n-;\n":                                                                 {},
		"Trips\n\n7,40.75,-73.99,0.5\n8,,,0.5\n":                                                      {},
		"0,1\n-73.99,40.75\n,\n":                                                                      reading(input.Options{Position: input.Position{Lon: "0", Lat: "1"}}),
		"lat,lon\nlon~lat\n-73.99~40.75\n~\n":                                                         reading(input.Options{Dialect: table.Dialect{Separator: '~', Header: 2}}),
		"x,y\n987020.8,212527.1\n0,0\n":                                                               reading(input.Options{CRS: "EPSG:2263"}),
		"geom\npoint(40.75 -73.99)\nPOINT EMPTY\n":                                                    reading(input.Options{Swap: true}),
		gbk: reading(input.Options{Dialect: table.Dialect{Encoding: "gbk"}}),
	} {
		job := apptest.JobOf(t, nodes, text)
		job.Reading = options
		got, _ := apptest.Export(t, job, export.Options{IDsOnly: true})
		assert.Equal(t, "A\n-1\n", got, text)
	}
}

func TestWhatCannotBeKnownIsAsked(t *testing.T) {
	for text, want := range map[string]string{
		"-73.99,40.75,-73.98,40.76\n": "cannot be told from the values. Choose the columns",
		"12.5,41.9\n":                 "cannot be told from the values",
		"x,y\n987020.8,212527.1\n":    "too large for degrees",
		`<graphml>`:                   "this is GraphML, not a table",
	} {
		_, err := export.Run(t.Context(), apptest.JobOf(t, nodes, text), apptest.To(io.Discard, export.Options{}), nil)
		assert.ErrorContains(t, err, want)
	}
}

func TestOneNaNInAMillionRowsAffectsNoOther(t *testing.T) {
	half := strings.Repeat("-73.99,40.75\n", 500_000)
	got, report := apptest.Export(t, apptest.JobOf(t, nodes, "lon,lat\n"+half+"NaN,40.75\n"+half), export.Options{IDsOnly: true})
	assert.Equal(t, matcher.Counts{matcher.Matched: 1_000_000, matcher.Missing: 1}, report.Trips.At(0))
	assert.Equal(t, 2*500_000, strings.Index(got, "-1"))
}
