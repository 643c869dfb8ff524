"""GeoJSON, in degrees or in the projection that its `crs` names."""

import re
from collections.abc import Iterator
from math import isfinite

import pyproj

from campaign.errors import BadInput
from campaign.scenario.nodes import Items, Node, Pairs, Scalar
from campaign.scenario.readers.features import Feature, Path, coordinates
from campaign.scenario.readers.yaml_text import read_yaml

_EPSG = re.compile(r"EPSG\b.{0,20}?([0-9]{4,6})$", re.IGNORECASE)


def read_geojson(text: str, source: str) -> list[Feature]:
    root = read_yaml(text, source)
    if isinstance(root, Items) and all(isinstance(each, Pairs) for each in root.items):
        return [_record(each) for each in root.items]
    features = _member(root, "features")
    if _text(root, "type") == "Feature":
        features = Items(root.where, [root])
    if not isinstance(features, Items):
        advice = "; convert TopoJSON to GeoJSON" * (_text(root, "type") == "Topology")
        raise BadInput(f"{root.where}: this is not a GeoJSON FeatureCollection{advice}")
    to_degrees = _transformer(root)
    return [_feature(node, to_degrees) for node in features.items]


def _record(node: Node) -> Feature:
    """One of a bare list, which holds features or plain rows."""
    is_feature = _text(node, "type") == "Feature"
    return _feature(node, None) if is_feature else Feature(node.where, _columns(node), [], [])


def _feature(node: Node, to_degrees: pyproj.Transformer | None) -> Feature:
    properties = _member(node, "properties")
    feature = Feature(node.where, _columns(properties), [], [])
    if (key := _member(node, "id")) and not _member(properties, "id"):
        feature.properties.append((Scalar(key.where, "id"), key))
    geometry = _member(node, "geometry")
    members = _member(geometry, "geometries")
    for part in members.items if isinstance(members, Items) else [geometry]:
        for path in _paths(_member(part, "coordinates")):
            if to_degrees:
                path = [(x, y) for x, y in to_degrees.itransform(path)]
                if not all(isfinite(x + y) for x, y in path):
                    raise BadInput(f'{node.where}: this lies outside the area of the file\'s "crs"')
            if _text(part, "type").endswith("LineString"):
                feature.lines.append(path)
            else:
                feature.points.extend(path)
    return feature


def _columns(properties: Node | None) -> list[tuple[Scalar, Node]]:
    """An export from OpenStreetMap may keep them in a mapping called `tags`."""
    pairs = properties.pairs if isinstance(properties, Pairs) else []
    if isinstance(tags := _member(properties, "tags"), Pairs):
        return [*(pair for pair in pairs if pair[1] is not tags), *tags.pairs]
    return [*pairs]


def _paths(node: Node | None) -> Iterator[Path]:
    """Each list of positions, however deeply it is nested. A lone position is a list of one."""
    if not isinstance(node, Items) or not node.items:
        return
    positions = [node] if _is_a_position(node) else node.items
    if all(map(_is_a_position, positions)):
        figures = (each.items[:2] for each in positions if isinstance(each, Items))
        yield [coordinates((getattr(f, "text", "") for f in pair), node.where) for pair in figures]
    else:
        for part in node.items:
            yield from _paths(part)


def _is_a_position(node: Node) -> bool:
    return isinstance(node, Items) and any(isinstance(each, Scalar) for each in node.items[:1])


def _transformer(root: Node) -> pyproj.Transformer | None:
    crs = _member(root, "crs")
    # Only a code is passed on, since PROJ takes other text for the name of a file.
    if not crs or not (code := _EPSG.search(_text(_member(crs, "properties"), "name")[:100])):
        return None
    try:
        given = pyproj.CRS.from_epsg(code[1])
        if not given.is_projected:
            return None
        return pyproj.Transformer.from_crs(given, "EPSG:4326", always_xy=True)
    except pyproj.exceptions.ProjError:
        raise BadInput(f"{crs.where}: EPSG:{code[1]} is not known; export as EPSG:4326") from None


def _member(node: Node | None, key: str) -> Node | None:
    return node.get(key) if isinstance(node, Pairs) else None


def _text(node: Node | None, key: str) -> str:
    member = _member(node, key)
    return member.text if isinstance(member, Scalar) else ""
