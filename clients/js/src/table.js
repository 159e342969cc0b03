// Puts a table of written cells on a board. This file mirrors internal/format/boardtext/boardtext.go.

/** @import { Size } from "./board.js" */
import { CELLS, cellCount, exponentOf, LARGEST_EXPONENT, MAX_SIDE, SIDE, strideOf, tileOf } from "./board.js";
import { isWhole, show } from "./errors.js";
import { isStray, parseNumber } from "./reading.js";

/**
 * A board's cells as they are written.
 * @typedef {object} Table
 * @property {ArrayLike<unknown>[]} lines
 * @property {boolean} flat it has one line, which holds all the cells
 * @property {boolean} byColumns its lines are columns
 * @property {boolean} exponents
 */

/** @typedef {{exponents?: boolean, columnMajor?: boolean}} Layout */

/**
 * @param {ArrayLike<unknown>[]} lines
 * @param {Layout} layout
 * @returns {Table}
 */
export function newTable(lines, { exponents = false, columnMajor: byColumns = false }) {
  if (lines.length === 1) return { lines, flat: true, byColumns, exponents };
  if (lines.some((line) => line.length !== 1)) return { lines, flat: false, byColumns, exponents };
  return { lines: [lines.map((line) => line[0])], flat: true, byColumns, exponents };
}

/**
 * Returns the number of lines that a table must have, and their length.
 * A smaller board is given either by its own cells or on the whole 4x4 grid.
 * @param {Table} table
 * @param {Size} size
 */
function shapeOf({ lines, flat, byColumns }, { rows, columns }) {
  const wholeGrid = flat ? lines[0].length === CELLS : lines.length === SIDE && lines[0].length === SIDE;
  if (wholeGrid && rows <= SIDE && columns <= SIDE) return [SIDE, SIDE];
  return byColumns ? [columns, rows] : [rows, columns];
}

/**
 * Says what is wrong with the shape of a table, if anything is.
 * @param {Table} table
 * @param {Size} size
 */
export function misfitOf(table, size) {
  const { lines } = table;
  const [count, length] = shapeOf(table, size);
  /** @type {(subject: string, has: number, noun: string, wanted: number | string) => string} */
  const complain = (subject, has, noun, wanted) =>
    `${subject} has ${has} ${noun}${has === 1 ? "" : "s"}, but a ${size.rows}x${size.columns} board has ${wanted}`;
  if (table.flat) {
    return lines[0].length === count * length ? "" : complain("the board", lines[0].length, "cell", count * length);
  }
  const [line, across] = table.byColumns ? ["column", "rows"] : ["row", "columns"];
  if (lines.length > count || (lines.length < count && lines.every((cells) => cells.length === lines[0].length))) {
    return complain("the board", lines.length, line, count);
  }
  const wrong = lines.findIndex((cells) => cells.length !== length);
  return wrong < 0 ? "" : complain(`${line} ${wrong + 1}`, lines[wrong].length, "cell", `${length} ${across}`);
}

/**
 * Returns the exponents by cell number.
 * @param {Table} table
 * @param {Size} size
 */
export function place(table, size) {
  const misfit = misfitOf(table, size);
  if (misfit) throw new RangeError(strayWordIn(table) || misfit);
  const [count, length] = shapeOf(table, size);
  const stride = strideOf(size);
  const cells = new Uint8Array(cellCount(size));
  for (let line = 0; line < count; line++) {
    const source = table.lines[table.flat ? 0 : line];
    const first = table.flat ? line * length : 0;
    for (let i = 0; i < length; i++) {
      const row = table.byColumns ? i : line;
      const column = table.byColumns ? line : i;
      const exponent = readCell(source[first + i], row, column, table.exponents);
      if (exponent !== 0 && (row >= size.rows || column >= size.columns)) {
        throw new RangeError(`row ${row + 1}, column ${column + 1} is outside a ${size.rows}x${size.columns} board`);
      }
      cells[row * stride + column] = exponent;
    }
  }
  return cells;
}

/**
 * Names a word that is no number, which is the likelier cause of a wrong shape.
 * @param {Table} table
 */
function strayWordIn({ lines }) {
  const cells = lines.flatMap((line) => Array.prototype.slice.call(line, 0, 2 * MAX_SIDE ** 2));
  const stray = cells.find((cell) => typeof cell === "string" && isStray(cell.trim()));
  return stray === undefined ? "" : `${show(stray)} is not a tile`;
}

/**
 * @param {unknown} given
 * @param {number} row
 * @param {number} column
 * @param {boolean} exponents
 */
function readCell(given, row, column, exponents) {
  const value = (typeof given === "object" && given !== null && "value" in given ? given.value : given) ?? 0;
  const number = typeof value === "string" ? parseNumber(value.trim()) : value;
  const exponent = exponents ? number : exponentOf(number);
  if (isWhole(exponent, 0, LARGEST_EXPONENT)) return exponent;

  const wanted = exponents
    ? `an exponent (from 1 to ${LARGEST_EXPONENT}`
    : `a tile (a power of two from 2 to ${tileOf(LARGEST_EXPONENT)}`;
  const advice = !exponents && isWhole(number, 1, LARGEST_EXPONENT) ? "; for exponents, pass {exponents: true}" : "";
  const shown = show(Number.isNaN(number) ? value : number);
  throw new RangeError(`row ${row + 1}, column ${column + 1}: ${shown} is not ${wanted}, or 0 for empty)${advice}`);
}
