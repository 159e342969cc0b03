// Finds the boards among many lines. This file mirrors internal/format/boardtext/finder.go, for boards of a known size.

/** @import { Size } from "./board.js" */
/** @import { Sheet } from "./split.js" */
/** @import { Layout } from "./table.js" */
import { CELLS } from "./board.js";
import { body, depth, HOLDS_OBJECT, isCaption, LONE_NUMBER, unlabelled } from "./caption.js";
import { MAX_TEXT, readBoard } from "./input.js";
import { bandsOf, isBlank, isFramed, isStray, parseNumber, readingsOf, wordsIn } from "./reading.js";
import { cellsOf, split, wordsOf } from "./split.js";

/** This leaves room for the saved state of an 8x8 game, indented. */
const MAX_LINES = 1000;

/**
 * Gives the text of each board, right or wrong, and the number of its first line.
 * @param {string[]} lines without markup
 * @param {Size} size
 * @param {Layout} layout
 * @returns {Generator<{text: string, line: number}>}
 */
export function* findBoards(lines, size, layout) {
  let pending = { text: "", line: 0 };

  /** @param {string} text */
  function holdsBoard(text) {
    try {
      return Boolean(readBoard(text, size, layout));
    } catch {
      return false;
    }
  }

  function* take() {
    const last = pending;
    pending = { text: "", line: 0 };
    // What is left of a frame or a list is no board.
    const hasCells = /[0-9A-Za-z[{]/.test(last.text) || wordsIn(split(last.text)).length > 0;
    if (/[^\n]/.test(last.text) && !/^[,;\t ]*\n$/.test(last.text) && (hasCells || holdsBoard(last.text))) yield last;
  }

  for (let [i, line] of lines.entries()) {
    // Blank rows of a spreadsheet are no part of a board that writes out its empty cells.
    if (/^[,;\t \n]+$/.test(pending.text) && wordsIn(split(line)).some((word) => parseNumber(word) === 0)) {
      pending = { text: "", line: 0 };
    }
    const before = pending.text;
    if (before && holdsBoard(before)) {
      // It waited only to see whether its frame went on.
      const longer = `${before}${line}\n`;
      if (!line.trim() || isCaption(line) || (!holdsBoard(longer) && !goesOn(longer, size))) yield* take();
    } else if (before && depth(before) <= 0 && holdsBoard(line)) {
      yield* take(); // it was left unfinished
    }
    if (!pending.text || (depth(pending.text) <= 0 && split(pending.text).rows.length === 0)) {
      if (isCaption(line) || (LONE_NUMBER.test(line) && !holdsBoard(line))) {
        pending = { text: "", line: 0 };
        continue;
      }
      [pending.line, line] = [i + 1, unlabelled(line)];
    }
    const text = `${pending.text}${line}\n`;
    pending.text = text;
    if (text.length > MAX_TEXT || text.split("\n").length > MAX_LINES + 1 || !goesOn(text, size)) yield* take();
  }
  yield* take();
}

/**
 * Tells whether the next line may belong to the same board.
 * @param {string} text
 * @param {Size} size
 */
function goesOn(text, { rows, columns }) {
  if (depth(text) > 0) {
    const count = () =>
      readingsOf(split(body(text)))
        .slice(-1)[0]
        .flat().length;
    return HOLDS_OBJECT.test(text) || count() <= Math.max(rows * columns, CELLS);
  }
  const sheet = split(text);
  if (sheet.rows.length === 0) return sheet.rules > 0;
  if (wordsIn(sheet).some(isStray)) return false;
  // What a row's blanks mean can depend on rows yet to come.
  const misfit = sheet.rows.some(({ text }) => cellsOf(text).length !== columns && wordsOf(text).length !== columns);
  if (misfit && !readingsOf(sheet).some((lines) => lines.every((cells) => cells.length === columns))) return false;
  return sheet.rows.length < rows || mayHaveSpacing(sheet, rows);
}

/**
 * Tells whether an unfinished frame has blank lines that may prove not to be rows.
 * @param {Sheet} sheet
 * @param {number} count the number of rows that the board has
 */
function mayHaveSpacing(sheet, count) {
  const { rows, rules } = sheet;
  if (rules === 0 || !isFramed(sheet) || !rows.some(isBlank)) return false;
  const bands = new Set(rows.map(({ band }) => band)).size;
  const closed = rows[rows.length - 1].band < rules;
  if (bands >= count) return !closed && rows.length > bands;
  if (bands === 1 && closed) return false;
  const heading = rows.length === count && rules === 1 && rows[0].band === 0 && isBlank(rows[0]);
  return heading || (bandsOf(rows) !== undefined && rows[0].band > 0);
}
