// The editor's tools. Each gives its `panel`, and what a `click` or a `stroke` on the picture does.

import { button, chips, element, labelled, listing, menu, paragraph } from "../common/dom.js";
import { capital, counted, where } from "../common/words.js";
import { addUnits, changeGrid, isSameName, named, paint, putTown, removeTown, renameTown, setSides, spotOf, toggleRoad } from "./drawing.js";
import { legsOf } from "./roads.js";
import { kindOf } from "./surface.js";

const KINDS = [["network", "Towns joined by roads"], ["hex", "Hexes"], ["square", "Squares"]];
const TERRAIN = { ".": "clear", f: "forest", h: "hills", m: "marsh", t: "town", w: "water" };
const RULES = {
  depots: "Supply comes from depots",
  fog: "Each side sees only what is near it",
  victory: "The side whose towns are worth most wins",
};
/** The keys of a map that can be carried over to another grid. */
const MOVABLE = ["kind", "image", "size", "terrain", "places", "roads"];
const [USUAL_COLUMNS, MOST_COLUMNS] = [20, 100];

const input = (value, properties = {}) => element("input", { value, ...properties });
const number = (value, min, max = "") => input(value || "", { type: "number", min, max });
const sideNames = ({ sides }) => sides.map(({ name }) => name);
const tick = (checked) => element("input", { type: "checkbox", checked });
const pressed = (made, isPressed) => Object.assign(made, { ariaPressed: String(isPressed) });

/** A control that changes the drawing, as soon as its value is sound. */
function field(editor, words, control, apply) {
  control.onchange = () => control.reportValidity() && editor.change((drawing) => apply(control, drawing));
  return labelled(words, control);
}

export function game(editor) {
  const { drawing } = editor;
  const rule = ([key, words]) =>
    field(editor, words, tick(key in drawing.rules), (box) => (box.checked ? (drawing.rules[key] = {}) : delete drawing.rules[key]));
  const names = (text) => text.split(",").map((name) => name.trim()).filter(Boolean);
  return {
    panel: [
      field(editor, "Title", input(drawing.title ?? "", { required: true }), (box) => (drawing.title = box.value)),
      field(editor, "Sides, with commas between", input(sideNames(drawing).join(", "), { required: true }), (box) => setSides(drawing, names(box.value))),
      gridFields(editor),
      field(editor, "Turns", number(drawing.calendar?.turns, 1), (box) => (drawing.calendar = { ...drawing.calendar, turns: box.value || undefined })),
      Object.entries(RULES).map(rule),
      paragraph("Next, put your towns on the picture. Any other rule can be added to the scenario file afterwards.", "quiet"),
    ],
  };
}

function gridFields(editor) {
  const { drawing: { map }, surface, picture } = editor;
  const fixed = kindOf(map) === "table" ? "it is a table" : Object.keys(map).filter((key) => !MOVABLE.includes(key)).map((key) => `it has "${key}"`)[0];
  if (fixed) return paragraph(`The kind and size of this map stay as they are, since ${fixed}.`, "quiet");
  const [kind, columns] = [menu(KINDS, { value: kindOf(map) }), number(surface.columns ?? USUAL_COLUMNS, 2, MOST_COLUMNS)];
  const apply = (_, drawing) => {
    changeGrid(drawing, picture.size, kind.value, Math.min(Math.max(columns.valueAsNumber || USUAL_COLUMNS, 2), MOST_COLUMNS));
    across.hidden = kind.value === "network";
  };
  const across = Object.assign(field(editor, "Cells across", columns, apply), { hidden: Boolean(surface.isNetwork) });
  return [field(editor, "Troops move over", kind, apply), across];
}

export function towns(editor) {
  const { drawing, surface, chosen: town } = editor;
  const { places } = drawing.map;
  const lost = drawing.units.find(({ at }) => typeof at === "string" && !spotOf(drawing, surface, at));
  const awaited = places.find(({ at }) => !surface.pixelOf(at)) ?? (lost && { name: lost.at });
  const spare = () => [...places, null].map((_, n) => `Town ${n + 1}`).find((name) => !named(places, name));
  const click = (pixel, clicked) => {
    const made = awaited ?? { name: spare() };
    if (!clicked) editor.change(() => putTown(drawing, surface, made, pixel));
    editor.choose(clicked ?? made);
    if (!clicked && !awaited) editor.focus();
  };
  return {
    click,
    panel: [
      paragraph(awaited ? `Click where ${awaited.name} is.` : "Click the picture to add a town. Click one to change it, or drag it."),
      town && townCard(editor, town),
    ],
  };
}

function townCard(editor, town) {
  const { drawing } = editor;
  const name = input(town.name, { required: true, pattern: ".*\\S.*", onfocus: () => name.select() });
  name.oninput = () => {
    const other = named(drawing.map.places, name.value);
    name.setCustomValidity(other && other !== town ? `There is already a town called ${other.name}.` : "");
  };
  const sides = (none, side) => menu([["", none], ...sideNames(drawing)], { value: named(drawing.sides, side)?.name });
  const isDepot = (marker) => isSameName(marker?.kind, "depot") && isSameName(marker.at, town.name);
  const setDepot = ({ value: side }) => {
    const others = (drawing.markers ?? []).filter((marker) => !isDepot(marker));
    drawing.markers = side ? [...others, { kind: "depot", side, at: town.name }] : others;
  };
  const remove = () => {
    editor.change(() => removeTown(drawing, editor.surface, town));
    editor.choose(null);
  };
  return element(
    "div",
    { className: "draft" },
    field(editor, "Name", name, () => renameTown(drawing, town, name.value.trim())),
    field(editor, "Held by", sides("Whoever starts there", town.holder), (box) => (town.holder = box.value || undefined)),
    element(
      "div",
      { className: "columns" },
      field(editor, "Worth", number(town.stats?.value, 0), (box) => (town.stats = { ...town.stats, value: box.value || undefined })),
      "depots" in drawing.rules && field(editor, "Depot of", sides("Nobody", drawing.markers?.find(isDepot)?.side), setDepot),
    ),
    chips(button("Remove this town", remove)),
  );
}

export function roads(editor) {
  const { drawing, surface, chosen: from } = editor;
  const click = (_, town) => {
    if (from && town && town !== from) editor.change(() => toggleRoad(drawing, surface, from.name, town.name));
    editor.choose(town === from ? null : town);
  };
  const hint = from ? `Click the town that the road from ${from.name} leads to. Click the bare picture to stop.` : "Click the town where a road begins.";
  const drawn = (drawing.map.roads ?? []).flatMap((road) => (surface.isNetwork ? legsOf(road) : [road]));
  return {
    click,
    panel: [paragraph(hint), paragraph(`${counted(drawn.length, "road")} so far. Drawing one again removes it.`, "quiet")],
  };
}

export function terrain(editor) {
  const { drawing, surface: grid, chosen: letter } = editor;
  if (!grid.columns) return { panel: paragraph("Terrain is painted on a map of hexes or squares. See Game.") };
  const legend = Object.fromEntries(Object.entries(drawing.map.legend ?? {}).map(([its, name]) => [its.toLowerCase(), String(name)]));
  const brush = ([its, name]) => pressed(button(capital(name), () => editor.choose(its === letter ? null : its)), its === letter);
  let last;
  const stroke = (spot, isFirst) => {
    const cell = grid.positionAt(spot);
    if (isFirst || cell !== last) editor.change(() => paint(drawing, grid, (each, old) => (each === cell ? letter : old)), isFirst);
    last = cell;
  };
  const hint = letter ? "Drag over the picture to paint. Press the brush again to move the map." : "Pick a brush.";
  return { stroke: letter && stroke, panel: [chips(Object.entries({ ...TERRAIN, ...legend }).map(brush)), paragraph(hint)] };
}

export function units(editor) {
  const { drawing, surface } = editor;
  const isPlaced = ({ at }) => Boolean(spotOf(drawing, surface, at));
  const unit = editor.chosen ?? drawing.units.find((each) => !isPlaced(each));
  const click = (pixel, town) => {
    if (!unit || (surface.isNetwork && !town)) return;
    editor.change(() => (unit.at = town?.name ?? surface.positionAt(pixel)));
    editor.choose(null);
  };
  const row = (each) => {
    const at = isPlaced(each) ? where(each.at) : null;
    const cells = [[each.name, element("small", {}, each.side)], at ?? "not placed", each.strength ?? 1];
    return pressed(button(cells.map((cell) => element("span", {}, cell)), () => editor.choose(each), `row ${at ? "" : "bad"}`), each === unit);
  };
  const remove = () => {
    editor.change(() => (drawing.units = drawing.units.filter((each) => each !== unit)));
    editor.choose(null);
  };
  return {
    click,
    panel: [
      paragraph(unit ? `Click ${surface.isNetwork ? "the town " : ""}where ${unit.name} begins.` : "Pick a unit to move it, or add one."),
      unit && chips(button(`Remove ${unit.name}`, remove)),
      drawing.units.map(row),
      listing("In the spreadsheet", editor.warnings.map(({ text }) => text)),
      newUnit(editor),
    ],
  };
}

function newUnit(editor) {
  const { drawing } = editor;
  const name = input("", { required: true, pattern: ".*\\S.*" });
  name.oninput = () => name.setCustomValidity(named(drawing.units, name.value) ? "Another unit has this name." : "");
  const last = drawing.units.at(-1) ?? {};
  const [side, kind, strength] = [menu(sideNames(drawing), { value: last.side }), input(last.kind ?? "infantry"), number(last.strength ?? 10, 1)];
  const onsubmit = (event) => {
    event.preventDefault();
    const unit = { name: name.value.trim(), side: side.value, kind: kind.value || undefined, strength: strength.valueAsNumber || 1 };
    editor.change(() => addUnits(drawing, [unit]));
    editor.choose(drawing.units.at(-1));
  };
  const columns = (...fields) => element("div", { className: "columns" }, fields);
  return element(
    "form",
    { onsubmit },
    element("h3", {}, "Another unit"),
    columns(labelled("Unit", name), labelled("Side", side)),
    columns(labelled("Kind", kind), labelled("Strength", strength)),
    chips(element("button", {}, "Add the unit")),
  );
}
