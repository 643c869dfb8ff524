// A grid of hexes or squares, stretched over the whole picture as the server lays it.
// Row 1 is at the bottom, and the even rows of hexes lie half a hex to the right.

const count = (length) => Array.from({ length }, (_, n) => n + 1);
const HEX = [[0.5, 1 / 3], [0, 2 / 3], [-0.5, 1 / 3], [-0.5, -1 / 3], [0, -2 / 3], [0.5, -1 / 3]];
const SQUARE = [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]];

/** As many rows as keep the cells nearest to their true shape. */
export function rowsToFit(isHex, columns, [width, height]) {
  const across = width / (columns + (isHex ? 0.5 : 0));
  return Math.max(2, Math.round(isHex ? height / ((across * Math.sqrt(3)) / 2) - 1 / 3 : height / across));
}

export class Grid {
  constructor(isHex, rows, columns, [width, height]) {
    const [across, up] = [width / (columns + (isHex ? 0.5 : 0)), height / (rows + (isHex ? 1 / 3 : 0))];
    const middle = (row, column) => [
      across * (column - 0.5 + (isHex && row % 2 === 0 ? 0.5 : 0)),
      height - up * (row - (isHex ? 1 / 3 : 0.5)),
    ];
    Object.assign(this, { isHex, rows, columns, across, up });
    this.rowsFromTheTop = count(rows).reverse().map((row) => count(columns).map((column) => `${row}.${column}`));
    this.middles = new Map(this.rowsFromTheTop.flat().map((cell) => [cell, middle(...cell.split(".").map(Number))]));
  }

  corners(cell) {
    const [x, y] = this.middles.get(cell);
    return (this.isHex ? HEX : SQUARE).map(([right, down]) => [x + right * this.across, y + down * this.up]);
  }

  positionAt(pixel) {
    return this.#nearest([...this.middles.keys()], pixel);
  }

  /** A cell is `ROW.COLUMN` or, among squares, a column's letters and a row. */
  pixelOf(at) {
    const [, letters, row] = /^([a-z]{1,2}) ?(\d+)$/i.exec(at) ?? [];
    const column = letters && [...letters.toUpperCase()].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    return this.middles.get((letters && !this.isHex ? [row, column] : String(at).split(/[.,]/)).map(Number).join("."));
  }

  /** A chain of neighbouring cells from one point to another, as straight as the grid allows. */
  line(from, to) {
    const [cells, last] = [[this.positionAt(from)], this.positionAt(to)];
    const [start, end] = [cells[0], last].map((cell) => this.middles.get(cell));
    while (cells.at(-1) !== last) {
      const left = this.#apart(cells.at(-1), end);
      const nearer = this.#around(cells.at(-1)).filter((cell) => this.#apart(cell, end) < left);
      const done = Math.min(1, 1 - (left - 1) / this.#apart(last, start));
      cells.push(this.#nearest(nearer, start.map((each, axis) => each + (end[axis] - each) * done)));
    }
    return cells;
  }

  #around(cell) {
    const [row, column] = cell.split(".").map(Number);
    const near = [-1, 0, 1].flatMap((up) => [-1, 0, 1].map((right) => `${row + up}.${column + right}`));
    return near.filter((other) => this.middles.has(other) && other !== cell && this.#apart(other, this.middles.get(cell)) < 1.01);
  }

  #nearest(cells, spot) {
    return cells.reduce((best, cell) => (this.#apart(cell, spot) < this.#apart(best, spot) ? cell : best));
  }

  /** In cells. */
  #apart(cell, [x, y]) {
    const [itsX, itsY] = this.middles.get(cell);
    return Math.hypot((itsX - x) / this.across, ((itsY - y) / this.up) * (this.isHex ? Math.sqrt(3) / 2 : 1));
  }
}
