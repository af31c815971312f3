package place_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/internal/fault"
	"curbside/matcher/place"
	"curbside/matcher/table"
)

// split reads a table whose rows are parted by "|", and whose cells by ",".
func split(text string) (header []string, rows [][]string) {
	for line := range strings.SplitSeq(text, "|") {
		rows = append(rows, strings.Split(line, ","))
	}
	return rows[0], rows[1:]
}

func zonesOf(t *testing.T, text, id string) *place.List {
	t.Helper()
	return listOf(t, place.Zones, text, id)
}

func listOf(t *testing.T, kind place.Kind, text, id string) *place.List {
	t.Helper()
	header, rows := split(text)
	features := place.Features{Kind: kind, Count: len(rows), ID: id, Where: func(row int) string { return fmt.Sprint("row ", row) }}
	for column, name := range header {
		attribute := place.Attribute{Name: name}
		for _, row := range rows {
			attribute.Values = append(attribute.Values, row[column])
		}
		features.Attributes = append(features.Attributes, attribute)
	}
	list, _, err := features.Group()
	require.NoError(t, err)
	return &list
}

func tripsOf(text string) place.Trips {
	header, rows := split(text)
	return place.Trips{File: "trips.csv", Header: header, Sample: rows}
}

func join(t *testing.T, list *place.List, trips string) *place.Join {
	t.Helper()
	found, err := list.Join(tripsOf(trips), table.Origin, "")
	require.NoError(t, err)
	require.NotNil(t, found)
	return found
}

func TestWholeNumbersJoinByValueUnlessThatMakesTwoPlacesAlike(t *testing.T) {
	const long = "123456789012345678901234567890"
	index := join(t, zonesOf(t, "id|030|7|07|-4|2000000.0|"+long+"|A1|5329.03|0", ""), "pickup_zone|30")
	for cell, want := range map[string]uint32{
		"30": 0, "030": 0, "30.0": 0, "0030.00": 0, "30.5": place.Unknown, "3e1": place.Unknown,
		"7": 1, "07": 2, "007": place.Unknown, "7.0": place.Unknown,
		"-04": 3, "4": place.Unknown, "2000000": 4, "0" + long: 5, long[:29] + "1": place.Unknown,
		"2e+06": 4, "2E+06": place.Unknown, "2.5e+00": place.Unknown, "1e+300": place.Unknown,
		"A1": 6, "a1": place.Unknown, "5329.03": 7, "00": 8, "-0.0": 8,
		"": place.Missing, "NULL": place.Missing, "999": place.Unknown,
	} {
		assert.Equal(t, want, index.Find([]byte(cell)), "%q", cell)
	}
	ids := []float64{30, 7, -4, 2_000_000, 31, 7.5, 30, -1e19}
	places := make([]uint32, len(ids))
	index.FindNumbers(ids, places, func(row int) []byte { return table.AppendNumber(nil, ids[row]) })
	assert.Equal(t, []uint32{0, 1, 3, 4, place.Unknown, place.Unknown, 0, place.Unknown}, places)
	assert.Zero(t, index.Find([]byte(" 30 ")))
	cell := []byte("0030.0")
	assert.Zero(t, testing.AllocsPerRun(10, func() { index.Find(cell) }))
}

func TestIDsWithDecimalsJoinByValueUnlessThatMakesTwoPlacesAlike(t *testing.T) {
	stations := listOf(t, place.Stations, "station_id|6140.10|5329.3|7.1|7.10|-0.50|1.2.0|100", "")
	index := join(t, stations, "start_station_id|6140.1")
	for cell, want := range map[string]uint32{
		"6140.1": 0, "06140.100": 0, "6140.01": place.Unknown, "6140": place.Unknown, "5329.30": 1,
		"7.1": 2, "7.10": 3, "7.100": place.Unknown, "-0.5": 4, "0.5": place.Unknown,
		"1.2.0": 5, "1.2": place.Unknown, "100.0": 6, "1": place.Unknown,
	} {
		assert.Equal(t, want, index.Find([]byte(cell)), "%q", cell)
	}
}

func TestZoneIDsDoNotJoinStationsByChance(t *testing.T) {
	for _, c := range []struct {
		file, stations, id, trips string
		asks                      bool
	}{
		{file: "list.csv", stations: "station_id|1|2", trips: "PULocationID|1|2", asks: true},
		{file: "bike_stations.csv", stations: "ID|1|2", trips: "pickup_zone|1|2", asks: true},
		{file: "list.csv", stations: "ID|1|2", trips: "PULocationID|1|2|3", asks: true},
		{file: "bike_stations.csv", stations: "ID|1|2", id: "ID", trips: "pickup_zone|1|2"},
		{file: "centres.csv", stations: "ID|1|2", trips: "PULocationID|1|2"},
		{file: "stations.csv", stations: "LocationID|1|2", trips: "PULocationID|1|2|3"},
		{file: "stations.csv", stations: "zone_id|1|2", trips: "origin_taz|1|2|3"},
		{file: "stations.csv", stations: "station_id|1|2", trips: "start_location_id|1|2|3"},
	} {
		stations := listOf(t, place.Stations, c.stations, c.id)
		stations.Path = c.file
		_, err := stations.Join(tripsOf(c.trips), table.Origin, "")
		if c.asks {
			assert.ErrorContains(t, err, "may fit by chance", c)
		} else {
			assert.NoError(t, err, c)
		}
	}
}

func TestTheIDAndTheNameOfPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"OBJECTID,zone,LocationID|1,Quay,5|2,Quay,5|3,Hill,6":                        "5 Quay",
		"STATEFP,TRACTCE,GEOIDFQ,GEOID,NAME|36,01,US3601,3601,1|36,02,US3602,3602,2": "3601 1",
		"id,ward_code,ward_name|1,E05,Quay|2,E06,Hill":                               "E05 Quay",
		"Id,name|0,Quay|0,Hill":                                                      "Quay Quay",
		"area_code,ward_id|20,W1|20,W2|20,W3|21,W4":                                  "W1 ",
		"zone_id,name|9,Quay|9,Hill|9,Quay":                                          "9 ",
		"zone_id,part|9,a|9,b|9,c":                                                   "9 ",
		"FID,Shape_Area|4,1.5|5,2.5":                                                 "4 ",
		"name,colour|Quay,red|Quay,red":                                              "0 Quay",
		"borocode,nta2020,ntaname|1,MN01,Quay|1,MN02,Hill|2,BX01,Park":               "MN01 Quay",
		"OBJECTID,county_code,name|1,7,Quay|2,7,Hill|3,8,Park":                       "1 Quay",
		"objectid,ward|1,12|2,3":                                                     "12 ",
		"BoroCD,Shape_Leng|101,1.5|102,2.5":                                          "101 ",
		"LAD21CD,LAD21NM|E01,Quay|E02,Hill":                                          "E01 Quay",
		"BoroCode,BoroName,Shape_Leng|5,Quay,1.5|4,Hill,2.5":                         "5 Quay",
	} {
		list := zonesOf(t, text, "")
		assert.Equal(t, want, list.IDs[0]+" "+list.Names[0], text)
	}
}

func TestWhichColumnsJoin(t *testing.T) {
	const places = "FID,ID,short_name,Nimi,Name|1,002,A7,Laituri,Quay|2,003,B7,Mäki,Hill|3,009,C7,Puisto,Park"
	for trips, want := range map[string]string{
		"start_location_id|2|3|1|1":                         "0 ID", // although FID joins more
		"Departure,Departure station id|2021-05-02T13:11,9": "1 ID",
		"From station name,From station id|Quay,2":          "1 ID",
		"start_station_name,start_station_id|Quay,x|Hill,y": "0 Name",
		"start_station_id|A7|C7":                            "0 short_name",
		"origin,destination|9,2":                            "0 ID",
		"Pickup_date,locationID|2015-01-01 00:30:00,9":      "1 ID",
		"PUlocationID,pickup_zone|2,002|9,009":              "0 ID",
		"Checkout Kiosk ID|2|9":                             "0 ID",
		"Rental Id,StartStation Id|2,9|3,9|9,77":            "1 ID",
		"source,start_station|2,9|3,9|9,77":                 "1 ID",
		"03 - Rental Start Station ID|9":                    "0 ID",
		"emplacement_pk_start|9":                            "0 ID",
		"strt_statn|9":                                      "0 ID",
		"id_estacion_origen|9":                              "0 ID",
		"StartStation Id,Pickup Community Area|,|,":         "0 ID",
	} {
		found := join(t, listOf(t, place.Stations, places, ""), trips)
		assert.Equal(t, want, fmt.Sprint(found.Column, " ", found.Key), trips)
	}

	byName := join(t, listOf(t, place.Stations, places, ""), "start_station_name|Quay")
	assert.Equal(t, uint32(1), byName.Find([]byte(" HILL")))
	assert.Equal(t, uint32(2), byName.Find([]byte("Puisto")))
	assert.Equal(t, uint32(1), byName.Find([]byte("Ma\u0308ki")))
	assert.True(t, byName.NameFits)

	for _, trips := range []string{"Departure,fare|2021-05-02T13:11,2", "LocationID,Borough|2,North", "start_station_id|2", "Rental Id|2"} {
		none, err := zonesOf(t, places, "").Join(tripsOf(trips), table.Origin, "")
		require.NoError(t, err)
		assert.Nil(t, none, trips)
	}
}

func TestNamesJoinWhateverTheirPunctuation(t *testing.T) {
	assert.Zero(t, join(t, zonesOf(t, "name|King’s Cross – North", ""), "pickup_zone|king's cross - north").Find([]byte("King's Cross - North")))
}

func TestANameOfTwoPlacesJoinsNeither(t *testing.T) {
	found := join(t, zonesOf(t, "id,name|5,Quay|6,Quay|7,Hill", ""), "pickup_zone_name|Hill")
	assert.Equal(t, uint32(place.Unknown), found.Find([]byte("Quay")))
}

func TestItAsksIfTwoFit(t *testing.T) {
	const places = "zone_id,taz_id|1,2|2,1"
	_, err := zonesOf(t, places, "").Join(tripsOf("pickup_zone|1|2"), table.Origin, "")
	ambiguity, ok := errors.AsType[*place.Ambiguity](err)
	require.True(t, ok, err)
	assert.Equal(t, [2]string{"zone_id", "taz_id"}, ambiguity.Choices)
	assert.Contains(t, fault.WithFlags(err), "--zones-id")

	chosen := zonesOf(t, places, "taz_id")
	assert.Equal(t, uint32(1), join(t, chosen, "pickup_zone|1|2").Find([]byte("1")))
	twoColumns := tripsOf("to_zone,dest_taz|1,2")
	_, err = chosen.Join(twoColumns, table.Destination, "")
	require.Error(t, err)
	assert.Contains(t, fault.WithFlags(err), "--dropoff-place")
	found, err := chosen.Join(twoColumns, table.Destination, "dest_taz")
	require.NoError(t, err)
	assert.Equal(t, 1, found.Column)
}

func TestTripsMayNotNamePartsOfZones(t *testing.T) {
	_, err := zonesOf(t, "zone_id,cell_code|1,A|1,B", "").Join(tripsOf("pickup_zone|A|B"), table.Origin, "")
	assert.ErrorContains(t, err, `Choose "cell_code" as the id`)
}

func TestFilesThatDoNotBelongTogether(t *testing.T) {
	_, err := zonesOf(t, "id|E01|E02", "").Join(tripsOf("PULocationID|74"), table.Origin, "")
	require.ErrorContains(t, err, `such as "74"`)
	// The first trips may all lie outside a few of the TLC's zones.
	assert.Equal(t, "LocationID", join(t, zonesOf(t, "OBJECTID,LocationID|1,138", ""), "PULocationID|74|1").Key)
}

func TestTripsWithOnlyPlacesSayWhatTheyNeed(t *testing.T) {
	assert.Contains(t, fault.WithFlags(place.NeedsList("t", []string{"PULocationID"})), place.TLCZonesURL)
	assert.Contains(t, fault.WithFlags(place.NeedsList("t", []string{"From station id"})), "--stations")
	assert.NoError(t, place.NeedsList("t", []string{"pickup", "fare"}))
}

func TestARowNumberIsNotTakenOverAnOwnIDUnasked(t *testing.T) {
	const tracts = "OBJECTID,GEOID|1,36061000100|2,36061000201"
	_, err := zonesOf(t, tracts, "").Join(tripsOf("PULocationID|2|1"), table.Origin, "")
	ambiguity, ok := errors.AsType[*place.Ambiguity](err)
	require.True(t, ok, err)
	assert.Equal(t, [2]string{"GEOID", "OBJECTID"}, ambiguity.Choices)

	assert.Equal(t, uint32(1), join(t, zonesOf(t, tracts, "OBJECTID"), "PULocationID|2").Find([]byte("2")))
	assert.Equal(t, "OBJECTID", join(t, zonesOf(t, "OBJECTID,name|1,Quay|2,Hill", ""), "PULocationID|2").Key)
}

func TestPlacesCanBeKnownByAnotherColumnOfIDs(t *testing.T) {
	list := zonesOf(t, "OBJECTID,model,partial,name|1,20,A,Quay|2,1,B,Hill|3,30,,Park", "")
	byModel := list.KnownBy("model")
	assert.Equal(t, []string{"20", "1", "30"}, byModel.IDs)
	found, _ := byModel.Find("01")
	assert.Equal(t, uint32(1), found)
	for _, column := range []string{"", "name", "partial"} {
		assert.Equal(t, []string{"1", "2", "3"}, byModel.KnownBy(column).IDs, column)
	}
}
