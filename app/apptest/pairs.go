package apptest

const graph, head = "graph_data.csv", "yellow_2014-01_head.csv"

// RealPairs are real networks and trips, with their known counts at 100 m.
var RealPairs = []struct {
	Nodes, Trips  string
	Rows, Matched int
}{
	{graph, "tlc/yellow_tripdata_2014-01.csv", 98, 85},
	{graph, "tlc/yellow_tripdata_2009-01.csv", 98, 89},
	{graph, "tlc/yellow_tripdata_2010-02.csv", 98, 91},
	{graph, "tlc/yellow_tripdata_2015-01.csv", 99, 82},
	{graph, "tlc/green_tripdata_2014-01.csv", 97, 16},
	{graph, "tlc/green_tripdata_2015-04.csv", 99, 21},
	{graph, "citibike_2021-02.csv", 4881, 0},
	{"osmnx_nodes.csv", head, 7829, 6906},
	{"gtfs_stops.txt", head, 7829, 1416},
	{graph, "yellow_2016_sample.csv.gz", 73177, 65478},
	{graph, "yellow_2016_sample.parquet", 10000, 8972},
	{graph, "uber_2014-04.csv.zip", 564516, 420181},
	{"manhattan_4091_points.csv", head, 7829, 6904},
	{"manhattan.graphml", head, 7829, 6910},
	{"manhattan.gpkg", head, 7829, 6908},
	{"manhattan_centerlines.geojson", head, 7829, 6901},
	{"nyc_streets.shp", head, 7829, 7039},
	{"nyc_subway_stations.shp", head, 7829, 1419},
	{"german_stations.csv", head, 7829, 0},
	{"bavaria_small.osm", head, 7829, 0},
}
