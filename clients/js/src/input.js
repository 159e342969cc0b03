// Reads boards as game clients hold them and as people paste them. docs/boards.md gives the rule.

/** @import * as api from "../api.js" */
/** @import { Size } from "./board.js" */
/** @import { Layout, Table } from "./table.js" */
import { CELLS, LARGEST_EXPONENT, MAX_SIDE, readSize, SIDE, strideOf, tileOf } from "./board.js";
import { body, CODE, HOLDS_OBJECT } from "./caption.js";
import { checkOptions, messageOf, show } from "./errors.js";
import { readingsOf, withoutSpacing, wordsIn } from "./reading.js";
import { clean, split, trim } from "./split.js";
import { misfitOf, newTable, place } from "./table.js";

/** This leaves room for the saved state of an 8x8 game, indented. */
export const MAX_TEXT = 32 << 10;

/**
 * Returns a board's exponents by cell number.
 * @param {unknown} board
 * @param {Size} size
 * @param {Layout} layout
 */
export function readBoard(board, size, layout) {
  return place(tableOf(board, size, layout), size);
}

/** @type {typeof api.parseBoard} */
export function parseBoard(board, options = {}) {
  checkOptions(options, ["rows", "columns", "exponents", "columnMajor"]);
  const { rows, columns, ...layout } = options;
  const size = rows === undefined && columns === undefined ? findSize(board, layout) : readSize(rows, columns);
  const cells = readBoard(board, size, layout);
  return Array.from({ length: size.rows }, (_, row) =>
    Array.from({ length: size.columns }, (_, column) => tileOf(cells[row * strideOf(size) + column])),
  );
}

/**
 * Returns the size that a board fits: a square if one does, and otherwise that of its rows.
 * @param {unknown} board
 * @param {Layout} layout
 * @returns {Size}
 */
function findSize(board, layout) {
  // 4x4 comes first, since smaller boards also take that shape.
  const squares = [SIDE, 2, 3, 5, 6, 7, MAX_SIDE].map((side) => ({ rows: side, columns: side }));
  const fits = (/** @type {Size} */ size) => !misfitOf(tableOf(board, size, layout), size);
  const square = squares.find(fits);
  if (square) return square;
  const { lines, flat, byColumns } = tableOf(board, squares[0], layout);
  if (flat) return squares[0];
  // The commonest length is the likeliest to be right, so that an error names the odd row.
  const lengths = lines.slice(0, MAX_SIDE).map((line) => line.length);
  const timesOf = (/** @type {number} */ length) => lengths.filter((other) => other === length).length;
  const length = lengths.reduce((best, other) => (timesOf(other) > timesOf(best) ? other : best));
  const [count, across] = [lines.length, length].map((side) => Math.max(2, Math.min(side, MAX_SIDE)));
  if (byColumns) return { rows: across, columns: count };
  // Some lines of a frame may be spacing.
  const lower = Array.from({ length: count - 2 }, (_, i) => ({ rows: 2 + i, columns: across }));
  return lower.find(fits) ?? { rows: count, columns: across };
}

/**
 * @param {unknown} board
 * @param {Size} size
 * @param {Layout} layout
 * @returns {Table}
 */
function tableOf(board, size, layout) {
  if (typeof board === "string") return tableOfText(board, size, layout);
  const grid = Object(Object(board).grid ?? board);
  if (isList(grid.cells) && "size" in grid) return tableOf(grid.cells, size, { columnMajor: true });
  if (!isList(board)) {
    throw new TypeError(`a board is a list of cells, a list of rows or the original game's grid, not ${show(board)}`);
  }
  const [first, { length }] = [board[0], board];
  if (isList(first) && length === 1) return tableOf(first, size, layout);
  if (length > MAX_SIDE ** 2) return newTable([board], layout);
  if (typeof first === "string" && /\S[\s,]+\S/.test(first)) {
    return tableOfText(Array.from(board).join("\n"), size, layout);
  }
  return newTable(isList(first) ? Array.from(board, (line) => (isList(line) ? line : [line])) : [board], layout);
}

/**
 * @param {string} pasted
 * @param {Size} size
 * @param {Layout} layout
 * @returns {Table}
 */
function tableOfText(pasted, size, layout) {
  if (pasted.length > MAX_TEXT) throw new RangeError(`the board is longer than the limit of ${MAX_TEXT} bytes`);
  const text = body(clean(pasted));
  if (HOLDS_OBJECT.test(text)) return tableOf(parseJSON(text), size, layout);
  const sheet = split(text);
  const words = wordsIn(sheet);
  const code = words.length === 1 ? readCode(words[0], size) : undefined;
  if (code) return newTable([code], { ...layout, exponents: true });

  const [count, length] = layout.columnMajor ? [size.columns, size.rows] : [size.rows, size.columns];
  const tables = readingsOf(withoutSpacing(sheet, count)).map((lines) => newTable(lines, layout));
  const fitting = (/** @type {Table} */ { lines }) => lines.filter((line) => line.length === length).length;
  return tables.find((table) => !misfitOf(table, size)) ?? tables.sort((a, b) => fitting(b) - fitting(a))[0];
}

/**
 * @param {string} text
 * @returns {unknown}
 */
function parseJSON(text) {
  try {
    // A browser's console shows a saved state in single quotes.
    return JSON.parse(trim(text.trim(), "\x1a' \t\n"));
  } catch (error) {
    throw new TypeError(`the board is not valid JSON: ${messageOf(error)}`);
  }
}

/**
 * Returns the exponents of a word that is a position code for a size.
 * @param {string} word
 * @param {Size} size
 */
function readCode(word, { rows, columns }) {
  const [, prefix, digits = ""] = CODE.exec(word) ?? [];
  if (digits.length !== rows * columns && (digits.length !== CELLS || rows > SIDE || columns > SIDE)) return undefined;
  if (prefix) {
    throw new RangeError(
      `programs differ on which end of ${word} is the top left cell: leave out 0x, and put that cell first`,
    );
  }
  return Array.from(digits, (digit) => Number.parseInt(digit, LARGEST_EXPONENT + 1));
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
function isList(value) {
  return typeof value === "object" && value !== null && Number.isInteger(Object(value).length);
}
