"""KML and KMZ, as Google Earth and Google My Maps save them."""

from lxml import etree

from campaign.errors import BadInput
from campaign.scenario.nodes import Node, Scalar, Where
from campaign.scenario.readers.archives import unpacked
from campaign.scenario.readers.features import Feature, Path, coordinates


def read_kml(data: bytes, source: str) -> list[Feature]:
    if data.startswith(b"PK"):
        members = unpacked(data, source)
        data = next((members[name] for name in members if name.lower().endswith(".kml")), b"")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        where = Where(source, error.lineno or 0)
        raise BadInput(f"{where}: this cannot be read as KML: {error.msg}") from None
    if root.find(".//{*}Placemark") is None:
        raise BadInput(f"{source}: there is no placemark in it; a link to one is not followed")
    if (inner := root.find(".//{*}Placemark//{*}Placemark")) is not None:
        raise BadInput(f"{Where(source, inner.sourceline or 0)}: this placemark is inside another")
    return [_feature(mark, source) for mark in root.iter("{*}Placemark")]


def _feature(mark: etree._Element, source: str) -> Feature:
    where = Where(source, mark.sourceline or 0)
    values = {each.get("name", ""): each.findtext("{*}value") for each in mark.iter("{*}Data")}
    values |= {each.get("name", ""): each.text for each in mark.iter("{*}SimpleData")}
    lines = [_path(each, where) for each in mark.iterfind(".//{*}LineString/{*}coordinates")]
    # A line's name is only its label.
    if not lines and (name := (mark.findtext("{*}name") or "").strip()):
        values = {key: value for key, value in values.items() if key.lower() != "name"}
        values["name"] = name
    properties: list[tuple[Scalar, Node]] = [
        (Scalar(where, key), Scalar(where, value.strip()))
        for key, value in values.items()
        if value and value.strip()
    ]
    spots = mark.findall(".//{*}Point/{*}coordinates") or mark.findall(
        ".//{*}LinearRing/{*}coordinates"
    )
    return Feature(where, properties, [at for each in spots for at in _path(each, where)], lines)


def _path(element: etree._Element, where: Where) -> Path:
    text = ",".join(part.strip() for part in (element.text or "").split(","))
    return [coordinates(position.split(","), where) for position in text.split()]
