// Reads a replay of 2048verse, as internal/format/verse does. docs/boards.md describes the formats.

/** @import * as api from "../api.js" */
/** @import { Bytes, Rules } from "../api.js" */
/** @import { Size } from "./board.js" */
import { cellCount, strideOf } from "./board.js";
import { show, within } from "./errors.js";
import { PlayedGame } from "./played.js";
import { viewBytes } from "./source.js";
import { headOf, textOf } from "./text.js";

const MAX_MEBIBYTES = 8;
const HEADER = /^\s*(?:(\d{1,2})x(\d{1,2})-[^_\s]{0,20}|replay)_/;
/** The heading of a table's column is no replay. */
const HEADING = /^\s*replay_[a-z]+[,;\t]/;
const run = (/** @type {number} */ first, /** @type {number} */ length) =>
  String.fromCharCode(...Array.from({ length }, (_, i) => first + i));
const DIGITS = `0123456789${run(0x61, 26)}${run(0x41, 26)}${run(0xc0, 64)}¤¾`;
/** The older format has one of these for each event of a 4x4 game. */
const OLD_DIGITS = `${run(0x20, 95)}ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá`;
/** Our numbers of its moves: up, down, left, right. */
const MOVE_OF = [0, 2, 3, 1];
const STARTING_TILES = 2;

/** @typedef {{move: number, exponent: number, row: number, column: number}} Event */

/** @type {typeof api.isVerse} */
export function isVerse(source) {
  const head = headOf(source);
  return HEADER.test(head) && !HEADING.test(head);
}

/**
 * @param {Bytes | string} source
 * @param {(size: Size) => Rules} rulesFor
 */
export function playVerse(source, rulesFor) {
  let text = textOf(source);
  // The site's own files have one byte for each digit, which is not UTF-8.
  if (typeof source !== "string" && text.includes("\ufffd")) {
    text = new TextDecoder("latin1").decode(viewBytes(source)).replaceAll("\x83", "ƒ");
  }
  if (text.length > MAX_MEBIBYTES << 20) {
    throw new RangeError(`it is larger than the limit of ${MAX_MEBIBYTES} MiB for a 2048verse replay`);
  }
  const header = HEADER.exec(text);
  if (!header) throw new RangeError('it is not a 2048verse replay, which starts with a header such as "4x4-1_"');
  const rules = rulesFor({ rows: Number(header[1] ?? 4), columns: Number(header[2] ?? 4) });
  const events = (header[1] ? readEvents : readOldEvents)(text.slice(header[0].length));

  const game = new PlayedGame(rules, new Uint8Array(cellCount(rules)));
  for (const [i, { move, exponent, row, column }] of events.entries()) {
    const starting = i < STARTING_TILES;
    within(starting ? `starting tile ${i + 1}` : `move ${i + 1 - STARTING_TILES}`, () => {
      const cell = row < rules.rows && column < rules.columns ? row * strideOf(rules) + column : -1;
      const nameCell = () => `row ${row + 1}, column ${column + 1}`;
      if (exponent > 2) throw new RangeError("the new tile is neither a 2 nor a 4");
      if (!starting) game.play({ move, cell, exponent }, nameCell);
      else if (game.start[cell] === 0) game.start[cell] = exponent;
      else throw new RangeError(`${nameCell()} is not an empty cell of the board`);
    });
  }
  return game;
}

/**
 * @param {string} text
 * @param {string} digits
 */
function readDigits(text, digits) {
  return Array.from(text, (character, i) => {
    if (digits.includes(character)) return digits.indexOf(character);
    throw new RangeError(`character ${i + 1} after the header, ${show(character)}, is not a digit of a replay`);
  });
}

/**
 * @param {string} text three digits for each event
 * @returns {Event[]}
 */
function readEvents(text) {
  const digits = readDigits(text.replace(/\s/g, ""), DIGITS);
  if (digits.length % 3 !== 0 || digits.length < 3 * STARTING_TILES) {
    throw new RangeError(`it is cut short: it has ${digits.length} digits, and needs three for each tile`);
  }
  return Array.from({ length: digits.length / 3 }, (_, i) => {
    const bits = digits[3 * i + 1] * DIGITS.length + digits[3 * i + 2];
    return { move: MOVE_OF[bits & 3], exponent: 1 + ((bits >> 2) & 3), column: (bits >> 4) & 7, row: (bits >> 7) & 7 };
  });
}

/**
 * @param {string} text
 * @returns {Event[]}
 */
function readOldEvents(text) {
  // The spaces within a line are digits. A finished game never ends in one.
  const lines = text
    .replaceAll("\x1a", "")
    .trimEnd()
    .split(/[\r\n]/);
  const digits = readDigits(lines.filter((line) => line.trim()).join(""), OLD_DIGITS);
  if (digits.length < STARTING_TILES) throw new RangeError("it is cut short: it lacks the starting tiles");
  return digits.map((n) => ({ move: n >> 5, exponent: 1 + ((n >> 4) & 1), column: (n >> 2) & 3, row: n & 3 }));
}
