"""Features of a GIS file: points and areas are places or units, and lines are roads or lanes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from campaign.errors import BadInput
from campaign.scenario import limits
from campaign.scenario.faults import Faults
from campaign.scenario.nodes import Items, Node, Scalar, Where, is_empty
from campaign.scenario.readers.columns import Column, Headings, row
from campaign.scenario.readers.gazetteer import Coordinates, Gazetteer
from campaign.text.numbers import LARGEST, is_figure
from campaign.text.prose import counted, listed

Cells = list[tuple[Column, Node]]
Likeness = tuple[tuple[Column, str | None], ...]
Path = list[Coordinates]

_ENDS = ("from", "to")


class Feature(NamedTuple):
    where: Where
    properties: list[tuple[Scalar, Node]]
    points: list[Coordinates]
    """A point, or the outline of an area."""
    lines: list[Path]


def read_features(
    features: list[Feature], where: Where, headings: Headings, places: Gazetteer, faults: Faults
) -> Items:
    are_links = headings.section in ("roads", "lanes")
    # One file may hold both the places and the roads between them.
    if are_links:
        features = [each for each in features if each.lines or not each.points]
    else:
        features = [each for each in features if each.points or not each.lines]
    limits.check_count(headings.section, len(features), where)
    titles = dict.fromkeys(key.text for each in features for key, _ in each.properties)
    is_drawn = all(each.points or each.lines for each in features)
    columns = headings.columns(titles, but=("at", *_ENDS) if is_drawn else ())
    headings.report(features[0].where if features else where, columns, faults)
    rows = [(each, _cells(each, columns)) for each in features]
    if are_links:
        return Items(where, list(_links(rows, places, faults)))
    named = [(each, cells) for each, cells in rows if _has(cells, "name")]
    if rows and not named:
        seen = listed(f'"{title[:40]}"' for title in list(titles)[:12]) or "no properties"
        raise BadInput(f'{where}: the {headings.section} need a "name", and have {seen}')
    if nameless := [each for each, cells in rows if not _has(cells, "name")]:
        faults.warn(
            nameless[0].where, f"left out: {counted(len(nameless), 'feature')} with no name"
        )
    return Items(where, [_piece(each, cells, places, faults) for each, cells in named])


def _cells(feature: Feature, columns: dict[str, Column]) -> Cells:
    cells = ((columns[key.text], value) for key, value in feature.properties if not is_empty(value))
    drawn = ("x", "y") if feature.points or feature.lines else ()
    return [(column, value) for column, value in cells if column.key not in ("", *drawn)]


def _has(cells: Cells, key: str) -> bool:
    return any(column.key == key for column, _ in cells)


def _piece(feature: Feature, cells: Cells, places: Gazetteer, faults: Faults) -> Node:
    where = feature.where
    if not feature.points or _has(cells, "at"):
        return row(where, cells)
    point = feature.points[0]
    if feature.points[1:]:
        middle = shapely.MultiPoint(feature.points).convex_hull.centroid
        point = middle.x, middle.y
    return row(where, [*cells, (Column("at"), _place(point, where, places, faults))])


def _place(point: Coordinates, where: Where, places: Gazetteer, faults: Faults) -> Node:
    """The name of the place there. With no places to go by, it is the point itself."""
    if not places:
        return Items(where, [Scalar(where, f"{value:.9f}") for value in point])
    [nearest] = places.nearest([point])
    if not nearest.is_near:
        faults.add(
            where,
            f"no place is near {point[0]:g}, {point[1]:g}; "
            f"the nearest is {nearest.name}, {nearest.metres / 1000:,.1f} km away",
        )
    return Scalar(where, nearest.name)


def _links(rows: list[tuple[Feature, Cells]], places: Gazetteer, faults: Faults) -> Iterator[Node]:
    loose: dict[Likeness, tuple[Where, Cells, list[Path]]] = {}
    drawn: list[tuple[Where, Cells, Path]] = []
    for (where, _, _, lines), cells in rows:
        missing = [end for end in _ENDS if lines and not _has(cells, end)]
        if len(missing) < len(_ENDS) or not places:
            tips = {"from": lines[0][0], "to": lines[-1][-1]} if lines else {}
            ends = [(Column(end), _place(tips[end], where, places, faults)) for end in missing]
            yield row(where, cells + ends)
            continue
        for path in _merged(lines):
            if all(end.is_near for end in places.nearest([path[0], path[-1]])):
                drawn.append((where, cells, path))
            else:
                loose.setdefault(_likeness(cells), (where, cells, []))[2].append(path)
    # A road is often drawn in several pieces, which meet between two places.
    drawn += [(where, cells, p) for where, cells, paths in loose.values() for p in _merged(paths)]
    yield from _legs(drawn, places, faults)


def _legs(
    lines: list[tuple[Where, Cells, Path]], places: Gazetteer, faults: Faults
) -> Iterator[Node]:
    """A link for each two places that follow each other along a line. Lines may overlap."""
    seen: set[tuple[frozenset[str], Likeness]] = set()
    values = 0
    for where, cells, path in lines:
        for point in (path[0], path[-1]):
            _place(point, where, places, faults)
        likeness = _likeness(cells)
        for start, to, share in places.legs(path):
            limits.check_size(0, values := values + len(cells), where)
            if (key := (frozenset((start, to)), likeness)) not in seen:
                seen.add(key)
                ends = [(Column("from"), Scalar(where, start)), (Column("to"), Scalar(where, to))]
                yield row(where, [*ends, *(_shared(*cell, share) for cell in cells)])


def _shared(column: Column, cell: Node, share: float) -> tuple[Column, Node]:
    """The miles of a line are divided among its legs."""
    if column.key == "miles" and share < 1 and isinstance(cell, Scalar) and is_figure(cell.text):
        return column, Scalar(cell.where, f"{float(cell.text) * share:.3f}")
    return column, cell


def _likeness(cells: Cells) -> Likeness:
    return tuple(
        (column, cell.text if isinstance(cell, Scalar) else None) for column, cell in cells
    )


def _merged(paths: Iterable[Path]) -> list[Path]:
    """Lines that touch at their ends, as one."""
    paths = [path for path in paths if path[1:]]
    if len(paths) < 2:
        return paths
    parts = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(paths)))
    return [list(part.coords) for part in parts]


def coordinates(figures: Iterable[str], where: Where) -> Coordinates:
    """The first two of a position's figures. A third is its height."""
    x, y, *_ = *figures, "", ""
    if not all(is_figure(each) and abs(float(each)) <= LARGEST for each in (x, y)):
        raise BadInput(f'{where}: "{x[:30]}, {y[:30]}" is not a longitude and a latitude')
    return float(x), float(y)
