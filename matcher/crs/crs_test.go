package crs

import (
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"curbside/matcher/nearest"
)

// The projected coordinates were computed with PROJ.
func TestPointsAgreeWithPROJToAMillimetre(t *testing.T) {
	cases := map[string][2]orb.Point{
		"EPSG:2263":  {{984250.0000, 194305.3389}, {-74, 40.7}},
		"EPSG:32618": {{752617.6466, 4509755.4849}, {-72.01, 40.7}},
		"EPSG:32756": {{333510.6501, 6250800.2412}, {151.2, -33.87}},
		"EPSG:25832": {{912061.3360, 5688626.6024}, {14.9, 51.2}},
		"EPSG:3857":  {{-8235415.9289, 4975536.3611}, {-73.98, 40.75}},
		"EPSG:2222":  {{473169.1645, 437264.7551}, {-110.9, 32.2}},
		"EPSG:2154":  {{652301.5648, 6861302.7259}, {2.35, 48.85}},
		"EPSG:5070":  {{691124.5184, 2130289.6937}, {-87.6, 41.9}},
		"EPSG:3435":  {{1183891.7255, 1907003.1712}, {-87.6, 41.9}},
	}
	for spelling, code := range map[string]string{
		"2263": "2263", "urn:ogc:def:crs:EPSG::2263": "2263", "{'init': 'epsg:32618'}": "32618", "+init=epsg:32618": "32618",
		"http://www.opengis.net/def/crs/EPSG/0/25832": "25832", "urn:ogc:def:crs:EPSG:6.6:3857": "3857",
		"+proj=utm +zone=56 +south +ellps=WGS84 +datum=WGS84 +units=m +no_defs": "32756",
		`PROJCRS["any name",ID["EPSG",2154]]`:                                   "2154",
	} {
		cases[spelling] = cases["EPSG:"+code]
	}
	for text, c := range cases {
		system, err := Parse("f", text)
		require.NoError(t, err)
		assert.Less(t, nearest.Distance(system.ToDegrees(c[0]), c[1]), 0.001, text)
	}
}

func TestEveryListedCodeCanBeUsed(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(epsg), "\n")[1:]
	require.NotEmpty(t, lines)
	for _, line := range lines {
		_, definition, _ := strings.Cut(line, " ")
		_, known := fromPROJ(definition)
		require.True(t, known, line)
	}
}

func TestSystemsThatWouldMisplacePointsAreRefused(t *testing.T) {
	const degrees = `PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]]`
	for _, text := range []string{
		"EPSG:27700", "EPSG:4267", "EPSG:2100", "EPSG:99999", "feet", "+proj=utm +zone=32 +ellps=intl", "+proj=stere +lat_0=90",
		`GEOGCS["NAD27",DATUM["D_North_American_1927",SPHEROID["Clarke_1866",6378206.4,294.9786982]],` + degrees,
		`GEOGCS["Greek",DATUM["D_GGRS_1987",SPHEROID["GRS_1980",6378137,298.257222101]],` + degrees,
	} {
		_, err := Parse("f", text)
		assert.ErrorContains(t, err, "export the data again in WGS 84", text)
	}
}
