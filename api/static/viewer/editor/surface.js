// Between a scenario's positions and the picture's pixels. Each surface has `pixelOf` and `positionAt`.

import { Grid } from "./grid.js";

const MOST_CELLS = 40_000;

export const kindOf = (map) => map.kind?.toLowerCase() ?? "network";

export const terrainRows = (map) => map.terrain?.trim().split("\n") ?? [];

export function surfaceOf(map, size) {
  const kind = kindOf(map);
  if (kind === "table") return table(pair(map.size) ?? [72, 48], size);
  if (kind === "network") return { isNetwork: true, pixelOf: pair, positionAt: (pixel) => pixel };
  const painted = terrainRows(map);
  const [rows, columns] = pair(map.size) ?? [painted.length, painted[0]?.length];
  if (!(rows * columns > 0 && rows * columns <= MOST_CELLS)) {
    throw new Error(`To be drawn on, a grid needs a "size" or "terrain", of up to ${MOST_CELLS.toLocaleString("en")} cells.`);
  }
  return new Grid(kind === "hex", rows, columns, size);
}

/** Inches count from the bottom left, and a click is taken to the nearest half. */
function table([wide, deep], [width, height]) {
  return {
    pixelOf: (at) => pair(at) && [(pair(at)[0] / wide) * width, (1 - pair(at)[1] / deep) * height],
    positionAt: ([x, y]) => [(x / width) * wide, (1 - y / height) * deep].map((inches) => Math.floor(2 * inches + 0.5) / 2),
  };
}

/** Two figures, from a list or from text such as `(10, 20)`. */
function pair(at) {
  const figures = String(at).split(/[\s,;()[\]]+/).filter(Boolean).map(Number);
  return figures.length === 2 && figures.every(Number.isFinite) ? figures : undefined;
}
