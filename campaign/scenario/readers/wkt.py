"""A sheet with each row's shape in a column `WKT`, as Google My Maps and QGIS export it."""

import re

import shapely

from campaign.errors import BadInput
from campaign.scenario.nodes import Node, Scalar, Where
from campaign.scenario.readers.features import Feature, coordinates
from campaign.scenario.readers.spreadsheet import rows

_HEADING = re.compile(r'\s*+"?WKT"?([,;\t|])', re.IGNORECASE)
_DEEPEST = 4


def has_shapes(text: str) -> bool:
    return bool(_HEADING.match(text))


def read_wkt(text: str, source: str) -> list[Feature]:
    heading = _HEADING.match(text)
    (_, (_, *titles)), *body = rows(text, source, heading[1] if heading else ",")
    return [_feature(where, shape, titles, cells) for where, (shape, *cells) in body]


def _feature(where: Where, shape: str, titles: list[str], cells: list[str]) -> Feature:
    filled = ((title, cell) for title, cell in zip(titles, cells, strict=False) if cell)
    properties: list[tuple[Scalar, Node]] = [
        (Scalar(where, title), Scalar(where, cell)) for title, cell in filled
    ]
    feature = Feature(where, properties, [], [])
    # The library recurses into each collection, with no limit of its own.
    is_shallow = shape.upper().count("COLLECTION") <= _DEEPEST
    geometry = shapely.from_wkt(shape, on_invalid="ignore") if is_shallow else None
    if shape and geometry is None:
        raise BadInput(f'{where}: "{shape[:40]}" is not a shape, such as POINT (10.5 50.2)')
    for part in shapely.get_parts(shapely.get_parts(geometry)):
        path = [
            coordinates(map("{:.9f}".format, at), where) for at in shapely.get_coordinates(part)
        ]
        if part.geom_type == "LineString" and path:
            feature.lines.append(path)
        else:
            feature.points.extend(path)
    return feature
