// Reads a replay of 2048verse, as internal/format/verse does. docs/boards.md describes the format.

/** @import * as api from "../api.js" */
/** @import { Bytes } from "../api.js" */
import { cellCount, Engine, largestTile, MOVES, readRules, SIDE, strideOf, tileOf, writeRules } from "./board.js";
import { show } from "./errors.js";
import { viewBytes } from "./source.js";

const MAX_MEBIBYTES = 8;
const HEADER = /^\s*(\d{1,2})x(\d{1,2})-[^_\s]{0,20}_/;
/** The bytes in which a header is looked for. */
const HEAD = 256;
const ACCENTED = String.fromCharCode(...Array.from({ length: 64 }, (_, i) => 0xc0 + i));
const DIGITS = `0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ${ACCENTED}\u00a4\u00be`;
/** Our numbers of its moves: up, down, left, right. */
const MOVE_OF = [0, 2, 3, 1];
const STARTING_TILES = 2;

/** @type {typeof api.isVerse} */
export function isVerse(source) {
  return HEADER.test(textOf(typeof source === "string" ? source : viewBytes(source).subarray(0, HEAD), false));
}

/** @type {typeof api.readVerse} */
export function readVerse(source) {
  if ((typeof source === "string" ? source : viewBytes(source)).length > MAX_MEBIBYTES << 20) {
    throw new RangeError(`it is larger than the limit of ${MAX_MEBIBYTES} MiB for a 2048verse replay`);
  }
  const text = textOf(source, true);
  const header = HEADER.exec(text);
  if (!header) throw new RangeError('it is not a 2048verse replay, which starts with a header such as "4x4-1_"');
  const rules = readRules({ rows: Number(header[1]), columns: Number(header[2]), goal: 2048, four_chance: 0.1 });
  const events = readEvents(text.slice(header[0].length).replace(/\s/g, ""));

  const engine = new Engine(rules);
  let cells = new Uint8Array(cellCount(rules));
  /** @type {number[]} */
  let start = [];
  /** @type {[number, number][]} */
  const spawns = [];
  let moves = "";
  let score = 0;
  for (const [i, event] of events.entries()) {
    const starting = i < STARTING_TILES;
    const place = starting ? `starting tile ${i + 1}` : `move ${i + 1 - STARTING_TILES}`;
    if (!starting) {
      const move = MOVE_OF[event & 3];
      const after = new Uint8Array(cells.length);
      const points = engine.slide(cells, move, after);
      if (points < 0) throw new RangeError(`${place}: ${MOVES[move]} changes nothing on that board`);
      cells = after;
      score += points;
      moves += MOVES[move][0];
    }
    const [exponent, column, row] = [1 + ((event >> 2) & 3), (event >> 4) & 7, (event >> 7) & 7];
    const cell = row * strideOf(rules) + column;
    if (exponent > 2) throw new RangeError(`${place}: the new tile is neither a 2 nor a 4`);
    if (row >= rules.rows || column >= rules.columns || cells[cell] !== 0) {
      throw new RangeError(`${place}: row ${row + 1}, column ${column + 1} is not an empty cell of the board`);
    }
    cells[cell] = exponent;
    if (starting) start = Array.from(cells, tileOf);
    else spawns.push([cell, tileOf(exponent)]);
  }
  const largest = largestTile(cells);
  const version = Math.max(rules.rows, rules.columns) > SIDE || largest > 32768 ? 2 : 1;
  const won = largest >= rules.goal;
  return { version, agent: "human", game: 0, rules: writeRules(rules), start, moves, spawns, score, won };
}

/**
 * Decodes UTF-8, or UTF-16 with its mark. The site's own files have one byte for each digit, which is not UTF-8.
 * @param {Bytes | string} source
 * @param {boolean} whole a part may end within a character
 */
function textOf(source, whole) {
  if (typeof source === "string") return source;
  const bytes = viewBytes(source);
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
  return whole && text.includes("\ufffd") ? new TextDecoder("latin1").decode(bytes) : text;
}

/** @param {string} digits three for each event */
function readEvents(digits) {
  const events = new Array(Math.ceil(digits.length / 3)).fill(0);
  for (const [i, character] of [...digits].entries()) {
    const digit = DIGITS.indexOf(character);
    if (digit < 0)
      throw new RangeError(`character ${i + 1} after the header, ${show(character)}, is not a digit of a replay`);
    events[Math.floor(i / 3)] = events[Math.floor(i / 3)] * DIGITS.length + digit;
  }
  if (digits.length % 3 !== 0 || events.length < STARTING_TILES) {
    throw new RangeError(`it is cut short: it has ${digits.length} digits, and needs three for each tile`);
  }
  return events;
}
