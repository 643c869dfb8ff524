// Counters, as on a board: one for each side's stack in a position.

import { drawing, element, tinted } from "../common/dom.js";
import { grouped } from "./layers.js";

// By the start of a MIL-STD-2525 code's third and later letters. The first that fits is drawn.
const SYMBOLS = [
  ["GPUCI", "M0 0L24 14M24 0L0 14"],
  ["GPUCR", "M24 0L0 14"],
  ["GPUCA", "M8 3.5h8a3.5 3.5 0 0 1 0 7h-8a3.5 3.5 0 0 1 0-7z"],
  ["GPUCF", "M12 5a2 2 0 0 1 0 4a2 2 0 0 1 0-4v3"],
  ["GPUCE", "M6 10V5h12v5M12 5v5"],
  ["GPUS", "M0 10h24"],
  ["S", "M3 8h18l-3 3.5H6zM9 8V5h6v3M12 5V2"],
  ["A", "M12 2v10M4 6h16M9 11.5h6"],
];

export const isUnsupplied = ({ status = [] }) =>
  status.some((each) => ["out-of-supply", "cut-off", "adrift", "hungry"].includes(each));

/** Of a sighting, it is the least that its size stands for. */
const strengthOf = ({ strength, least }) => strength ?? least;

/** Units and sightings, grouped by where they are and whose they are. The strongest come first. */
export function stacksOf(features) {
  const key = ({ geometry, properties: { layer, side } }) => JSON.stringify([geometry.coordinates, layer, side]);
  const strength = (stack) => stack.reduce((sum, { properties }) => sum + strengthOf(properties), 0);
  return [...grouped(features, key).values()].sort((one, other) => strength(other) - strength(one));
}

export function counter(stack, isChosen) {
  const forces = stack.map((feature) => feature.properties);
  // An old sighting may be of the same troops as a newer one, so only the newest are counted.
  const newest = Math.min(...forces.map(({ age = 0 }) => age));
  const counted = forces.filter(({ age = 0 }) => age === newest);
  const first = counted.reduce((most, each) => (strengthOf(each) > strengthOf(most) ? each : most));
  const [, d = ""] = SYMBOLS.find(([letters]) => first.sidc.startsWith(letters, 2)) ?? [];
  const strength = counted.reduce((sum, each) => sum + strengthOf(each), 0).toLocaleString("en", { notation: "compact", roundingMode: first.least ? "floor" : "halfExpand" });
  const label = `${strength}${first.least ? "+" : ""}`;
  const made = element(
    "div",
    { className: "counter" },
    drawing("svg", { viewBox: "0 0 24 14" }, drawing("path", { d: `M0 0h24v14H0z${d}` })),
    element("span", { style: `--letters: ${label.length}` }, label),
  );
  const marks = {
    stacked: forces.length > 1,
    sighted: first.layer === "sightings",
    stale: forces.every((each) => each.age || each.in_view === false),
    unsupplied: forces.some(isUnsupplied),
    chosen: isChosen,
  };
  made.classList.add(...Object.keys(marks).filter((mark) => marks[mark]));
  return tinted(made, first["marker-color"]);
}
