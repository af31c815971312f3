"""Curbside's work as an analyst would do it with Polars and pykdtree.

    peers.py WORK OUT NODES TRIPS RADIUS
    peers.py compare OURS OUT NODES TRIPS RADIUS

The benchmark embeds this file and times the whole process.
"""

import sys

import numpy as np
import polars as pl

EARTH_RADIUS = 6_371_008.8


def load_nodes(path):
    """Returns arrays of ids, longitudes and latitudes."""
    if path.endswith((".shp", ".gpkg", ".geojson")):
        import pyogrio.raw
        import shapely

        _, _, shapes, (ids,) = pyogrio.raw.read(path, columns=["id"])
        return ids.astype(np.int64), *shapely.get_coordinates(shapely.from_wkb(shapes)).T
    if path.endswith(".graphml"):
        import networkx

        nodes = networkx.read_graphml(path).nodes(data=True)
        table = pl.DataFrame([(int(node), float(at["x"]), float(at["y"])) for node, at in nodes], orient="row")
    else:
        table = pl.read_parquet(path) if path.endswith(".parquet") else pl.read_csv(path)
    if table.width == 6:
        far = table[:, 3:].rename(dict(zip(table.columns[3:], table.columns)))
        table = pl.concat([table[:, :3], far]).unique("O_ID")
    return [column.to_numpy() for column in table]


def on_sphere(lon, lat):
    lon, lat = np.deg2rad(lon), np.deg2rad(lat)
    points = np.empty((len(lon), 3))
    ring = np.cos(lat)
    points[:, 0], points[:, 1], points[:, 2] = ring * np.cos(lon), ring * np.sin(lon), np.sin(lat)
    return points


class Job:
    def __init__(self, out, nodes, trips, radius):
        from pykdtree.kdtree import KDTree

        self.out, self.trips = out, trips
        self.node_ids, self.lon, self.lat = load_nodes(nodes)
        self.tree = KDTree(on_sphere(self.lon, self.lat))
        self.ids_or_none = np.append(self.node_ids, -1)
        self.reach = 2 * np.sin(float(radius) / EARTH_RADIUS / 2)

    def scan(self, typed=True):
        if self.trips.endswith(".parquet"):
            return pl.scan_parquet(self.trips)
        if self.trips.endswith(".xlsx"):
            return pl.read_excel(self.trips, engine="openpyxl", columns=["pickup_longitude", "pickup_latitude"]).lazy()
        european = "semicolons" in self.trips
        return pl.scan_csv(self.trips, separator=";" if european else ",", decimal_comma=european, infer_schema=typed)

    def nearest(self, points):
        lon, lat = (column.cast(pl.Float64).to_numpy() for column in points)
        _, found = self.tree.query(on_sphere(lon, lat), distance_upper_bound=self.reach)
        return pl.Series(self.ids_or_none[np.minimum(found, len(self.node_ids))])

    def brute_force(self, lon, lat):
        half = lambda degrees: np.sin(np.deg2rad(degrees) / 2) ** 2
        haversines = half(self.lat - lat) + np.cos(np.deg2rad(self.lat)) * np.cos(np.deg2rad(lat)) * half(self.lon - lon)
        return self.node_ids[haversines.argmin()] if 2 * np.sqrt(haversines.min()) <= self.reach else -1

    def node(self, end="pickup"):
        """Only the id: Curbside also gives the nearest node past the radius, the distance and the status."""
        return (
            pl.struct(f"{end}_longitude", f"{end}_latitude")
            .map_batches(lambda batch: self.nearest(batch.struct.unnest()), pl.Int64, is_elementwise=True)
            .alias(f"{end}_node_id")
        )

    def ids(self):
        points = self.scan().select("pickup_longitude", "pickup_latitude").collect(engine="streaming")
        self.nearest(points).to_frame().write_csv(self.out, include_header=False)

    def rows(self):
        packing = {"gz": "gzip", "zst": "zstd"}.get(self.out.rpartition(".")[2])
        options = {"compression": packing, "compression_level": 1} if packing else {}
        self.scan(typed=False).with_columns(self.node()).sink_csv(self.out, **options)

    def timed(self):
        return self.scan().with_columns(pl.col("^.*_datetime$").str.to_datetime("%Y-%m-%d %H:%M:%S"))

    def typed_rows(self):
        self.timed().with_columns(self.node()).sink_parquet(self.out, compression="snappy")

    def unmatched(self):
        rows = self.scan().with_columns(self.node()).filter(pl.col("pickup_node_id") < 0)
        point = pl.struct(type=pl.lit("Point"), coordinates=pl.concat_list("pickup_longitude", "pickup_latitude"))
        rows.select(type=pl.lit("Feature"), geometry=point, properties=pl.struct(pl.all())).sink_ndjson(self.out)

    def where(self):
        dear = self.scan(typed=False).filter(pl.col("fare_amount").cast(pl.Float64) > 50).with_columns(self.node())
        dear.filter(pl.col("pickup_node_id") < 0, pl.col("pickup_longitude") != "0").sink_csv(self.out)

    def added(self):
        self.timed().select(
            self.node(),
            my_foo=pl.col("trip_distance") * pl.col("passenger_count") + 3,
            seconds=(pl.col("dropoff_datetime") - pl.col("pickup_datetime")).dt.total_seconds(),
        ).sink_csv(self.out)

    def node_counts(self):
        counts = self.scan().group_by(self.node().alias("node_id")).len("pickups")
        nodes = pl.LazyFrame({"node_id": self.node_ids, "lon": self.lon, "lat": self.lat})
        nodes.join(counts, "node_id", "left").fill_null(0).sink_csv(self.out)

    def od(self, *more):
        ends = self.node().alias("origin_id"), self.node("dropoff").alias("destination_id")
        pairs = self.timed().select(*ends, *more).filter(pl.col("origin_id") >= 0, pl.col("destination_id") >= 0)
        pairs.group_by(pl.all()).len("trips").sink_csv(self.out, datetime_format="%Y-%m-%d %H:%M:%S")

    def od_by_hour(self):
        self.od(pl.col("pickup_datetime").dt.truncate("1h").alias("interval_start"))


def answers(path):
    """Returns an output as a table. A summary's rows may come in any order."""
    if path.endswith(".geojson"):
        with open(path) as lines:
            found = [line.partition('"pickup_longitude":')[2].partition(",")[0] for line in lines if "properties" in line]
        return pl.DataFrame({"lon": found}).cast(pl.Float64)
    if path.endswith(".parquet"):
        return pl.read_parquet(path).with_columns(pl.col("pickup_node_id").cast(pl.Int64))
    table = pl.read_csv(path, has_header=not path.endswith(".txt"))
    return table.sort(pl.all()) if table.columns[0] in ("node_id", "origin_id") else table


def compare(ours, out, *job):
    theirs = answers(out)
    ours = answers(ours).select(theirs.columns)
    if not theirs.is_empty() and ours.equals(theirs):
        return
    if out.endswith(".txt") and len(ours) == len(theirs):
        # The peer's chords cannot settle a near tie, so brute force referees a few rows.
        (rows,) = np.nonzero(ours.to_series().to_numpy() != theirs.to_series().to_numpy())
        job = Job(out, *job)
        points = job.scan().select("pickup_longitude", "pickup_latitude").collect()
        if 0 < len(rows) < 100 and all(ours[row, 0] == job.brute_force(*points.row(row)) for row in rows.tolist()):
            print(f"and the peer is wrong on {len(rows)} rows")
            return
    sys.exit("but the answers differ")


if sys.argv[1] == "compare":
    compare(*sys.argv[2:])
else:
    getattr(Job(*sys.argv[2:]), sys.argv[1])()
