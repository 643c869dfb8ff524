// Changes to a drawing. A drawing is the scenario itself, as `/scenarios/read` gives it, so whatever
// the editor does not know stays in it. A town also remembers the `pixel` where it was put, so that
// it does not drift when the grid is changed.

import { Grid, rowsToFit } from "./grid.js";
import { cutLegs, endsOf, legsOf, mapStops, withStops } from "./roads.js";
import { surfaceOf, terrainRows } from "./surface.js";

const NAMES = new Intl.Collator("en", { sensitivity: "base" });

export function blankDrawing({ name }) {
  const map = { kind: "network", image: name, places: [] };
  return { format: 1, title: name.replace(/\.\w+$/, ""), calendar: { turn: "1 week", turns: 12 }, map, sides: [], units: [] };
}

/** Fog's own sizes suit units of about 20. Where strength counts men, every sighting would be huge. */
export function withSizesToFit(drawing) {
  const { rules, units } = drawing;
  const median = units.map(({ strength }) => Number(strength ?? 1)).sort((one, other) => one - other)[units.length >> 1];
  if (!rules.fog || !(median >= 60)) return drawing;
  const scale = Number((median / 20).toPrecision(1));
  return { ...drawing, rules: { ...rules, fog: { sizes: { small: 1, medium: 10 * scale, large: 25 * scale, huge: 60 * scale } } } };
}

export const asScenario = (drawing) => ({ ...drawing, map: { ...drawing.map, places: drawing.map.places.map(({ pixel, ...town }) => town) } });

/** Names match as the server matches them. */
export const isSameName = (one, other) => typeof one === "string" && typeof other === "string" && !NAMES.compare(unspaced(one), unspaced(other));

const unspaced = (name) => name.replace(/\s/g, "").replace(/[‘’“”"]/g, "'");

export const named = (things, name) => things.find((each) => each.name === name) ?? things.find((each) => isSameName(name, each.name));

/** The pixel of a town's name, a point along a road, or a position. Undefined if it is not on the picture. */
export function spotOf(drawing, surface, at) {
  if (!at?.from) return surface.pixelOf(named(drawing.map.places, at)?.at ?? at);
  const [from, to] = [at.from, at.to].map((end) => spotOf(drawing, surface, end));
  return from && to && from.map((each, axis) => (each + to[axis]) / 2);
}

/** Adds the units that are new, and their sides. */
export function addUnits(drawing, units) {
  for (const unit of units.filter(({ name }) => !named(drawing.units, name))) {
    if (unit.side && !named(drawing.sides, unit.side)) drawing.sides.push({ name: unit.side });
    drawing.units.push({ ...unit, side: named(drawing.sides, unit.side)?.name });
  }
}

/** A new name takes the place, and the units, of the first side that is no longer listed. */
export function setSides(drawing, names) {
  const gone = drawing.sides.filter((side) => !names.some((name) => isSameName(name, side.name)));
  const sides = [];
  for (const name of names) {
    if (named(sides, name)) continue;
    const side = named(drawing.sides, name) ?? gone.shift() ?? { name };
    rename([...drawing.units, ...(drawing.markers ?? []), ...drawing.map.places, ...drawing.sides], ["side", "holder", "allies"], side.name, name);
    sides.push(Object.assign(side, { name }));
  }
  drawing.sides = sides;
}

function rename(things, keys, old, name) {
  const renamed = (value) => (Array.isArray(value) ? value.map(renamed) : isSameName(value, old) ? name : value);
  for (const thing of old === name ? [] : things) for (const key of keys.filter((each) => thing?.[each])) thing[key] = renamed(thing[key]);
}

export function renameTown(drawing, town, name) {
  const { map, units, markers = [], sides } = drawing;
  for (const links of ["roads", "lanes", "railways"]) map[links] &&= map[links].map((link) => mapStops(link, (stop) => (isSameName(stop, town.name) ? name : stop)));
  rename([...units, ...markers, ...sides], ["at", "base", "exits"], town.name, name);
  rename(units.map(({ at }) => at), ["from", "to"], town.name, name);
  town.name = name;
}

/** On a grid, the roads that end at it by name follow it. */
export function putTown(drawing, surface, town, pixel) {
  Object.assign(town, { at: surface.positionAt(pixel), pixel });
  if (!drawing.map.places.includes(town)) drawing.map.places.push(town);
  const follows = (road) => surface instanceof Grid && endsOf(road).some((end) => isSameName(end, town.name));
  drawing.map.roads &&= drawing.map.roads.flatMap((road) => (follows(road) ? laid(drawing, surface, road, endsOf(road)) : [road]));
}

export function removeTown(drawing, surface, town) {
  const { map } = drawing;
  const isHere = (at) => isSameName(at, town.name);
  const without = (links) =>
    surface.isNetwork
      ? cutLegs(links, (...leg) => leg.some(isHere))
      : links.filter((link) => !endsOf(link).some(isHere)).map((link) => mapStops(link, (stop) => (isHere(stop) ? town.at : stop)));
  for (const links of ["roads", "lanes"]) map[links] &&= without(map[links]);
  drawing.markers &&= drawing.markers.filter((marker) => !isHere(marker?.at));
  map.places = map.places.filter((each) => each !== town);
}

export function toggleRoad(drawing, surface, ...towns) {
  const { roads = [] } = drawing.map;
  const pixels = (stops) => stops.map((stop) => String(spotOf(drawing, surface, stop))).sort().join();
  const joins = (...ends) => pixels(ends) === pixels(towns);
  const left = surface instanceof Grid ? roads.filter((road) => !joins(...endsOf(road))) : cutLegs(roads, joins);
  const wasThere = left.length !== roads.length || left.some((road, n) => road !== roads[n]);
  drawing.map.roads = wasThere ? left : [...roads, ...laid(drawing, surface, [], towns)];
}

/** The road, laid straight between these ends, in a list. It is empty if there is no such road. */
function laid(drawing, surface, road, ends) {
  const pixels = ends.map((end) => spotOf(drawing, surface, end));
  if (!pixels.every(Boolean) || String(pixels[0]) === String(pixels[1])) return [];
  return [withStops(road, [ends[0], ...(surface.line?.(...pixels).slice(1, -1) ?? []), ends[1]])];
}

export const terrainAt = (rows, cell) => {
  const [row, column] = cell.split(".");
  return rows.at(-row)?.[column - 1] ?? ".";
};

/** `letterOf` is given each cell, and the letter that it has now. */
export function paint({ map }, grid, letterOf) {
  const rows = terrainRows(map);
  map.terrain = grid.rowsFromTheTop.map((cells) => `${cells.map((cell) => letterOf(cell, terrainAt(rows, cell))).join("")}\n`).join("");
}

/** Lays another kind or size of grid, or none, and keeps everything where it is on the picture. */
export function changeGrid(drawing, size, kind, columns) {
  const { map, units, markers = [] } = drawing;
  const [old, rows] = [surfaceOf(map, size), terrainRows(map)];
  const surface = surfaceOf({ kind, size: [rowsToFit(kind === "hex", columns, size), columns] }, size);
  const townAt = (pixel) => map.places.find(({ at }) => String(old.pixelOf(at)) === String(pixel));
  function moved(at) {
    const pixel = !named(map.places, at) && spotOf(drawing, old, at);
    return pixel ? townAt(pixel)?.name ?? (surface.isNetwork ? undefined : surface.positionAt(pixel)) : at;
  }
  const legs = (map.roads ?? []).flatMap((road) => (old.isNetwork ? legsOf(road).map((leg) => withStops(road, leg)) : [road]));
  const ends = legs.map((road) => endsOf(road).map(moved));
  for (const piece of [...units, ...markers]) piece.at = moved(piece.at);
  Object.assign(map, { kind, size: undefined, terrain: undefined, roads: undefined });
  for (const town of map.places.filter(({ at }) => old.pixelOf(at))) putTown(drawing, surface, town, town.pixel ?? old.pixelOf(town.at));
  map.roads = legs.flatMap((road, n) => laid(drawing, surface, road, ends[n]));
  if (!surface.isNetwork) paint(drawing, surface, (cell) => (old.isNetwork ? "." : terrainAt(rows, old.positionAt(surface.pixelOf(cell)))));
}
