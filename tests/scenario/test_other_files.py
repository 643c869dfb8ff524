"""Maps and orders of battle as GIS programs and spreadsheets save them."""

import io
import json
import zipfile
from contextlib import suppress
from fractions import Fraction
from random import Random

import openpyxl
import pytest

from campaign.errors import BadInput, TooLarge
from campaign.scenario.loader import load_upload
from tests.support.soak import IS_SOAK

TOWNS = {name: {"at": [10 + n, 50]} for n, name in enumerate(["Alm", "Burg", "Cham", "Daun"])}
FOOT = {"Foot": {"side": "Blue", "at": "Alm"}}


def loaded(name, data, section="places", **more):
    """A scenario of which one section is in this file."""
    files = {name.partition("#")[0]: data} | more.pop("files", {})
    parts = {"places": TOWNS, "roads": [], "units": FOOT, section: name} | more
    ground = {"places": parts["places"], "roads": parts["roads"]}
    scenario = {"map": ground, "sides": ["Blue"], "units": parts["units"], "rules": ["marching"]}
    uploads = {key: it.encode() if isinstance(it, str) else it for key, it in files.items()}
    return load_upload(scenario, uploads)


def places_of(result):
    return {place.name: place.at and tuple(place.at) for place in result.scenario.map.places}


def roads_of(result):
    return sorted("-".join(sorted((road.start, road.to))) for road in result.scenario.map.roads)


def collection(*features, **more):
    features = [
        {"type": "Feature", "geometry": {"type": kind, "coordinates": at}, "properties": rest}
        for kind, at, rest in features
    ]
    return json.dumps({"type": "FeatureCollection", "features": features, **more})


def line(*longitudes):
    return [[x, 50] for x in longitudes]


@pytest.mark.parametrize(
    ("features", "roads"),
    [
        ([("MultiLineString", [line(10, 11), line(12, 13)])], ["Alm-Burg", "Cham-Daun"]),
        ([("MultiLineString", [line(10.5, 11), line(10.5, 10)])], ["Alm-Burg"]),
        ([("LineString", line(10, 10.5)), ("LineString", line(10.5, 11))], ["Alm-Burg"]),
        ([("LineString", line(10, 10.6, 11.01, 12))], ["Alm-Burg", "Burg-Cham"]),
        (
            [("LineString", line(10, 11, 12)), ("LineString", line(11, 12))],
            ["Alm-Burg", "Burg-Cham"],
        ),
        ([("LineString", [[10.02, 50.01], [10.97, 49.99]])], ["Alm-Burg"]),
        ([("LineString", [[10, 50], [11, 50.3], [12, 50]])], ["Alm-Cham"]),
    ],
    ids=["apart", "touching", "in pieces", "through", "overlapping", "near", "round"],
)
def test_a_line_joins_the_places_that_it_comes_to(features, roads):
    text = collection(*((kind, at, {"source": "survey"}) for kind, at in features))
    assert roads_of(loaded("r.geojson", text, "roads")) == roads


def test_a_line_that_ends_far_from_any_place_names_the_nearest():
    """A fifth of a degree of latitude is 22.2 km."""
    text = collection(("LineString", [[10, 50], [11, 50.2]], {}))
    with pytest.raises(BadInput, match=r"the nearest is Burg, 22\.2 km away"):
        loaded("r.geojson", text, "roads")


def test_the_miles_of_a_line_are_shared_among_its_legs():
    text = collection(("LineString", line(10, 11, 13), {"miles": 150}))
    assert [road.miles for road in loaded("r.json", text, "roads").scenario.map.roads] == [50, 100]


def test_of_places_on_one_spot_a_line_joins_the_first():
    towns = TOWNS | {f"Alm {n}": TOWNS["Alm"] for n in range(20)}
    roads = collection(("LineString", line(10, 11), {}))
    assert roads_of(loaded("r.json", roads, "roads", places=towns)) == ["Alm-Burg"]


def test_each_unread_column_is_warned_of_once():
    tags = {"place": "town", "population": "900", "name:de": "x"}
    towns = [("Point", [n, 50], {"name": name} | tags) for n, name in enumerate(["Alm", "Burg"])]
    result = loaded("p.geojson", collection(*towns, ("Point", [3, 3], tags)))
    unread = [each.split('"')[1] for each in result.warnings if "is not read" in each]
    assert (list(places_of(result)), unread) == (["Alm", "Burg"], list(tags))
    assert any("1 feature with no name" in each for each in result.warnings)


@pytest.mark.parametrize(
    ("headings", "strength"), [("Strength (men),Notes", 900), ("Men (May),Men (June)", 1)]
)
def test_a_heading_may_have_a_note_unless_it_has_a_twin(headings, strength):
    text = f"Unit,Side,Location (town),{headings}\nFoot,Blue,Alm,900,800"
    [unit] = loaded("u.csv", text, "units").scenario.units
    assert (unit.at, unit.strength) == ("Alm", strength)


def test_an_area_is_a_place_at_its_middle():
    square = [[[0, 0], [4, 0], [4, 2], [0, 2], [0, 0]]]
    result = loaded("p.geojson", collection(("Polygon", square, {"NAME": "Alm"})))
    assert places_of(result) == {"Alm": (2, 1)}


def test_projected_coordinates_become_degrees():
    """Zone 32 has 9 degrees east in its middle, which is given the easting 500,000."""
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32632"}}
    text = collection(("Point", [500_000, 0], {"name": "Alm"}), crs=crs)
    assert places_of(loaded("p.geojson", text)) == {"Alm": (9, 0)}


def test_nodes_and_edges_refer_to_each_other_by_id():
    nodes = "Id;Label;Lon;Lat\n7;Alm;10,5;50\n8;Burg;11;50\n"
    files = {
        "edges.csv": "Source,Target,Type\n7,8,Undirected\n",
        "oob.csv": "Unit,Nation,Location\nFoot,Blue,8",
    }
    result = loaded("Nodes.CSV", nodes, roads="edges.csv", units="oob.csv", files=files)
    assert places_of(result) == {"Alm": (Fraction(21, 2), 50), "Burg": (11, 50)}
    assert (roads_of(result), result.scenario.units[0].at) == (["Alm-Burg"], "Burg")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", "Town,Latitude (deg),lon_dd\nAlm,50,10\n"),
        ("p.json", '[{"title": "Alm", "lat": 50, "lng": 10}]'),
        ("p.geojson", collection(("Point", [10, 50], {"id": 7, "tags": {"name": "Alm"}}))),
    ],
)
def test_a_place_is_found_in_other_exports(name, text):
    assert places_of(loaded(name, text)) == {"Alm": (10, 50)}


def test_a_sheet_of_well_known_text_holds_places_and_roads():
    text = 'WKT,name\nPOINT (10 50),Alm\nPOINT Z (11 50 0),Burg\n"LINESTRING (10 50, 11 50)",A1'
    result = loaded("m.csv", text, roads="m.csv")
    assert places_of(result) == {"Alm": (10, 50), "Burg": (11, 50)}
    assert roads_of(result) == ["Alm-Burg"]
    for shape in ("POINT (11)", "POINT (nan 5)", "GEOMETRYCOLLECTION (" * 5000):
        with pytest.raises(BadInput, match=r"line 3: .* is not a (shape|longitude)"):
            loaded("m.csv", text.replace("POINT Z (11 50 0)", shape))


KML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Map</name><Folder>
<Placemark><name>Alm</name><Point><coordinates> 10, 50,0 </coordinates></Point>
<ExtendedData><Data name="holder"><value>Blue</value></Data></ExtendedData></Placemark>
<Placemark><name><![CDATA[Bürg]]></name><Point><coordinates>11,50</coordinates></Point></Placemark>
<Placemark><name>Line 1</name><LineString><coordinates>
10.001,50,0 10.5,50.1,0
11,50,0</coordinates></LineString></Placemark></Folder></Document></kml>""".encode("latin-1")


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data"), [("m.kml", KML), ("m.kmz", zipped({"doc.kml": KML}))], ids=["kml", "kmz"]
)
def test_kml_holds_places_and_roads(name, data):
    result = loaded(name, data, roads=name)
    assert (places_of(result), roads_of(result)) == (
        {"Alm": (10, 50), "Bürg": (11, 50)},
        ["Alm-Bürg"],
    )
    assert result.scenario.map.places[0].holder == "Blue"


def test_kml_reads_no_other_file(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    head = f'<!DOCTYPE kml [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    text = f"{head}<kml><Placemark><name>Alm&x;</name></Placemark></kml>"
    assert list(places_of(loaded("m.kml", text))) == ["Alm"]


UNITS = [["Order of battle"], [], [None, "Unit", "Side", "At", "Strength", "stats.horses"]]
UNITS += [[None, 1812, "Blue", "Alm", 1200, 1.234], [], [None, "Foot", "Blue", "Burg", "2,500.0"]]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(**sheets):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        figure = f' office:value-type="float" office:value="{value}"' if value else ""
        return f"<table:table-cell{figure}/>"

    tables = "".join(
        f'<table:table table:name="{title}">'
        + "".join(
            f"<table:table-row>{''.join(map(cell, row or [None]))}</table:table-row>"
            for row in rows
        )
        + "</table:table>"
        for title, rows in sheets.items()
    )
    return ods_of(tables)


def ods_of(tables):
    spaces = " ".join(
        f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"'
        for it in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


@pytest.mark.parametrize("saved", [xlsx, ods])
@pytest.mark.parametrize(
    ("sheet", "sheets"),
    [
        ("", {"Notes": [["Remember the maps"]], "Sheet2": UNITS}),
        ("", {"Old": UNITS[:4], "units": UNITS}),
        ("#June", {"May": UNITS[:4], "June": UNITS}),
    ],
    ids=["by its headings", "by the section's name", "by name"],
)
def test_a_workbook_gives_the_sheet_that_is_meant(saved, sheet, sheets):
    name = f"oob.{saved.__name__}{sheet}"
    one, other = loaded(name, saved(**sheets), "units").scenario.units
    assert (one.name, one.strength, one.stats["horses"]) == ("1812", 1200, Fraction(617, 500))
    assert (other.at, other.strength) == ("Burg", 2500)


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("a.xlsx", xlsx(A=UNITS, B=UNITS), 'the sheets "A" and "B" could each hold the units'),
        ("a.xlsx#Jun", xlsx(June=UNITS), 'no sheet "Jun"; did you mean "June"?'),
        (
            "a.xlsx",
            xlsx(A=[*UNITS, [None, "X", "Blue", "Alp"]]),
            'a.xlsx#A: line 7: no place "Alp"',
        ),
        ("a.xlsx", xlsx(A=[["name", "at"], ["X", 31.1]]), "31.1 could be 31.10"),
        ("a.xlsx", "name,side", "not of the type that its name says"),
        ("a.xlsx", zipped({"a.txt": "x"}), "cannot be read as a workbook"),
        (
            "a.csv",
            "who,where\nFoot,Alm",
            'must have a column "name", and line 1 has "who" and "where"',
        ),
        ("a.shp", "", ".shp files are not read; convert it to GeoJSON"),
        ("a.xls", "", ".xls files are not read; save it as .xlsx"),
        ("a.kml", "<kml>\n<Placemark>", "line 2: this cannot be read as KML"),
        ("a.kml", "<kml><Placemark>\n<Placemark/></Placemark></kml>", "line 2: this placemark is"),
        ("a.json", '{"type": "Topology"}', "convert TopoJSON to GeoJSON"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(name, data, fault):
    with pytest.raises(BadInput) as error:
        loaded(name, data, "units")
    assert fault in str(error.value)


def test_a_cell_that_is_merged_down_a_column_counts_for_each_row():
    rows = [[], [None, "Corps", "Unit", "Side", "At"], [None, "Guard", "Foot", "Blue", "Alm"]]
    rows += [[], [None, None, "Horse", None, "Alm"], [None, None, "Guns", None, "Alm"]]
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=rows)))
    for cells in ("B3:B5", "D3:D9", "A1:A9", "H3:H4"):
        book.active.merge_cells(cells)
    book.save(data := io.BytesIO())
    units = loaded("a.xlsx", data.getvalue(), "units").scenario.units
    assert [(unit.name, unit.group, unit.side) for unit in units] == [
        ("Foot", "Guard", "Blue"),
        ("Horse", "Guard", "Blue"),
        ("Guns", None, "Blue"),
    ]


def test_a_formula_that_failed_is_warned_of():
    result = loaded("a.xlsx", xlsx(A=[*UNITS, [None, "X", "Blue", "Alm", "#DIV/0!"]]), "units")
    assert "a.xlsx: the error in a cell E7 is read as empty" in result.warnings


def test_an_upload_never_reads_the_disk():
    with pytest.raises(BadInput, match=r'"pyproject\.csv" was not among the uploaded files'):
        loaded("a.csv", "name\nAlm", units="../pyproject.csv")


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "name"
    book.save(data := io.BytesIO())
    return data.getvalue()


def repeated():
    cell = 'table:number-columns-repeated="9000" office:value-type="float" office:value="1"'
    many = 'table:number-rows-repeated="9000"'
    row = f"<table:table-row {many}><table:table-cell {cell}/></table:table-row>"
    return ods_of(f'<table:table table:name="A">{row}</table:table>')


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.xlsx", far_corner),
        ("a.ods", repeated),
        ("a.kmz", lambda: zipped({"a": b" " * 70_000_000})),
        ("a.xlsx", lambda: xlsx(A=[["name", "notes"], *[["Alm", "x" * 30_000]] * 600])),
    ],
    ids=["far corner", "repeated cells", "zip", "one text in many cells"],
)
def test_a_small_file_that_would_swell_is_refused(name, make):
    with pytest.raises(TooLarge):
        loaded(name, make())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łódź", "Białystok", "Poznań"]),
        ("cp1251", ["Смоленск", "Вязьма"]),
        ("cp1252", ["Liège", "Mézières"]),
        ("cp1252", ["Tromsø"]),
    ],
)
def test_a_sheet_in_a_windows_code_page(encoding, names):
    result = loaded("p.csv", "\n".join(["name", *names]).encode(encoding), units={})
    assert list(places_of(result)) == names
    assert f"read as Windows-{encoding[2:]}" in result.warnings[0]


@pytest.mark.parametrize("seed", range(40 if IS_SOAK else 2))
def test_a_damaged_file_loads_or_gets_a_message(seed):
    rng, roads = (
        Random(seed),
        collection(("MultiLineString", [line(10, 11), line(11, 12)], {"cost": 2})),
    )
    samples = [
        ("a.kml", KML, "places"),
        ("a.kml", KML, "roads"),
        ("a.json", roads.encode(), "roads"),
    ]
    samples += [("a.csv", b"id;label;x;y\n1;Alm;10,5;50\n2;Burg;1.200;3", "places")]
    samples += [("a.xlsx", xlsx(A=UNITS), "units"), ("a.ods", ods(A=UNITS), "units")]
    splinters = [
        b"",
        b"[",
        b"[]",
        b"]",
        b",",
        b'"',
        b"-",
        b"1e999",
        b"null",
        b"\n",
        b"0",
        b"\xff",
        b"<",
    ]

    def damaged(data):
        at = rng.randrange(len(data))
        return data[:at] + rng.choice(splinters) + data[at + rng.choice([0, 1, 2, 8]) :]

    for name, data, section in samples * 15:
        if data.startswith(b"PK") and rng.random() < 0.8:
            archive = zipfile.ZipFile(io.BytesIO(data))
            members = {each: archive.read(each) for each in archive.namelist()}
            part = next(each for each in members if "sheet1" in each or each == "content.xml")
            data = zipped(members | {part: damaged(members[part])})
        else:
            data = damaged(data)
        with suppress(BadInput):
            assert loaded(name, data, section).scenario.map.places


def test_kinds_with_capitals_are_not_warned_of():
    sheet = "unit,side,type,at\nA,Blue,Infantry,Alm\nB,Blue,ARTILLERY,Alm\nC,Blue,Uhlans,Alm"
    warnings = loaded("oob.csv", sheet, "units").warnings
    assert [each.split('"')[1] for each in warnings if "march as foot" in each] == ["Uhlans"]
