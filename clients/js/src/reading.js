// The cells that the rows of a text hold. This file mirrors internal/format/boardtext/reading.go.

/** @import { Row, Sheet } from "./split.js" */
import { cellsOf, trim, wordsOf } from "./split.js";

const EMPTY_WORDS = new Set(["", ".", "-", "·", "–", "—", "null", "None", "nil", "undefined"]);
/** Numeric libraries print whole numbers as 2., 2.0 or 2.048e+03. */
const NUMBER = /^[+-]?\d+(\.\d*)?([eE]\+?\d+)?$/;

/**
 * Returns a word's whole number, 0 for an empty cell, or NaN.
 * @param {string} padded
 */
export function parseNumber(padded) {
  const word = trim(padded, "_");
  if (EMPTY_WORDS.has(word)) return 0;
  return NUMBER.test(word) && Number.isSafeInteger(Number(word)) ? Number(word) : Number.NaN;
}

/** @param {string} word */
export function isStray(word) {
  return Number.isNaN(parseNumber(word));
}

/**
 * Tells whether each row has a bar at both ends.
 * @param {Sheet} sheet
 */
export function isFramed({ rows }) {
  return rows.every(({ text }) => /^\|.*\|$/s.test(text));
}

/** @param {Sheet} sheet */
export function wordsIn({ rows }) {
  return rows.flatMap(({ text }) => wordsOf(text));
}

/**
 * Returns the cells that the rows can be taken to hold. A blank is an empty cell, but it can also be left out
 * wherever that moves no tile.
 * @param {Sheet} sheet
 * @returns {string[][][]}
 */
export function readingsOf(sheet) {
  const framed = isFramed(sheet);
  const writesEmpty = wordsIn(sheet).some((word) => parseNumber(word) === 0);
  const [withBlanks, written] = /** @type {string[][][]} */ ([[], []]);
  let [shifts, terminated] = [false, true];
  for (const row of sheet.rows) {
    const text = framed ? row.text.slice(1, -1) : row.text;
    const [cells, words] = [cellsOf(text), wordsOf(text)];
    withBlanks.push(cells);
    // Where empty cells are written out, tabs only line the others up.
    const aligned = writesEmpty && text.includes("\t");
    if (words.length > 0 || !aligned) written.push(words);
    shifts ||= !aligned && words.some((word, i) => word !== cells[i]);
    terminated &&= cells.length > words.length;
  }
  if (framed || shifts) return [withBlanks];
  // A last comma must not stand in for a missing cell.
  return terminated && writesEmpty ? [written] : [withBlanks, written];
}

/**
 * Drops the blank lines of a frame that are not rows: those of cells that are several lines high, and a blank heading.
 * @param {Sheet} sheet
 * @param {number} count the number of rows that the board has
 * @returns {Sheet}
 */
export function withoutSpacing({ rows, rules }, count) {
  if (rows.length <= count) return { rows, rules };
  const bands = bandsOf(rows);
  if (bands?.length === count && rules > 1) return { rows: bands, rules };
  const heading = rows.length === count + 1 && rules === 1 && isBlank(rows[0]) && rows[0].band < rows[1].band;
  return { rows: heading ? rows.slice(1) : rows, rules };
}

/**
 * Returns one row for each band of a frame, if that leaves out only blank lines.
 * @param {Row[]} rows
 */
export function bandsOf(rows) {
  /** @type {Map<number, Row>} */
  const bands = new Map();
  for (const row of rows) {
    const kept = bands.get(row.band);
    if (!kept || isBlank(kept)) bands.set(row.band, row);
    else if (!isBlank(row)) return undefined;
  }
  return [...bands.values()];
}

/** @param {Row} row */
export function isBlank({ text }) {
  return wordsOf(text).length === 0;
}
