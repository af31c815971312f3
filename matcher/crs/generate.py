"""Writes epsg.txt: the EPSG systems that package crs can convert.

Run it with pyproj installed:  python generate.py > epsg.txt
"""

import functools
import warnings

import pyproj
from pyproj.database import get_database_metadata, query_crs_info
from pyproj.enums import PJType

PROJECTIONS = {"longlat", "utm", "tmerc", "lcc", "aea"}
IMPLIED = {"ellps", "datum", "no_defs", "type", "towgs84"}
MOST_METRES = 3

warnings.simplefilter("ignore")


@functools.cache
def close_to_wgs84(code: int) -> bool:
    """Whether a geographic system is known to need no datum shift."""
    crs = pyproj.CRS.from_epsg(code)
    if abs(crs.ellipsoid.semi_major_metre - 6378137) > 0.01 or crs.prime_meridian.longitude != 0:
        return False
    if crs.axis_info[0].unit_name != "degree":
        return False
    west, south, east, north = crs.area_of_use.bounds
    lon, lat = west if west > east else (west + east) / 2, (south + north) / 2
    try:
        shift = pyproj.Transformer.from_crs(crs, 4326, always_xy=True, allow_ballpark=False)
    except pyproj.exceptions.ProjError:
        # Recent Earth-centred frames often have no published shift.
        return any(name in crs.name for name in ("NAD83", "ITRF", "ETRF", "China Geodetic Coordinate System 2000"))
    return pyproj.Geod(ellps="WGS84").inv(lon, lat, *shift.transform(lon, lat))[2] < MOST_METRES


print(f"# From the EPSG Dataset {get_database_metadata('EPSG.VERSION')}, owned by IOGP (https://epsg.org), by generate.py.")
systems = query_crs_info("EPSG", [PJType.GEOGRAPHIC_2D_CRS, PJType.PROJECTED_CRS])
for code in sorted({int(info.code) for info in systems}):
    crs = pyproj.CRS.from_epsg(code)
    base = crs.geodetic_crs.to_epsg()
    if base is None or not close_to_wgs84(base):
        continue
    try:
        terms = crs.to_proj4().split()
    except pyproj.exceptions.CRSError:
        continue
    values = dict(term[1:].partition("=")[::2] for term in terms)
    if values["proj"] in PROJECTIONS and "axis" not in values and not (values["proj"] == "lcc" and "k_0" in values):
        print(code, *(term for term in terms if term[1:].partition("=")[0] not in IMPLIED and not term.endswith(("=0", "=m"))))
