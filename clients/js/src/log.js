// Reads games as other programs log them. This file mirrors gamelog.go and follow.go of internal/format/gamelog.

/** @import { Rules } from "../api.js" */
/** @import { Size } from "./board.js" */
/** @import { Entry } from "./log-layout.js" */
import { cellCount, Engine, SIDE, tileOf, tileSum } from "./board.js";
import { messageOf } from "./errors.js";
import { parseBoard } from "./input.js";
import { brokenRule, sideBySide } from "./log-faults.js";
import { entriesOf, findLayout, SAMPLE_LINES } from "./log-layout.js";
import { fits, isNewTile, isSame, oneMore, PlayedGame, positionOf } from "./played.js";
import { clean } from "./split.js";

const MAX_MEBIBYTES = 64;
const STARTING_TILES = 2;

/**
 * @param {string} text
 * @param {(size: Size) => Rules} rulesFor
 */
export function readLog(text, rulesFor) {
  if (text.length > MAX_MEBIBYTES << 20) {
    throw new RangeError(
      `it is not a recorded game, and is larger than the limit of ${MAX_MEBIBYTES} MiB for a log of boards`,
    );
  }
  const lines = unlisted(clean(text)).split("\n");
  const layout = findLayout(lines, rulesFor);
  if (!layout) throw notALog(lines, rulesFor({ rows: SIDE, columns: SIDE }));
  const games = follow(entriesOf(layout, lines), layout.rules).filter(({ turns }) => turns.length > 0);
  if (games.length > 0) return games;
  throw new RangeError("it holds a board but no move: a game needs at least two different boards");
}

/**
 * It also says what is wrong with the first board, in case the text is meant as a sequence.
 * @param {string[]} lines
 * @param {Rules} rules
 */
function notALog(lines, rules) {
  const notAny = "it is not a recorded game, a 2048verse replay, a sequence of boards or a table of transitions";
  try {
    Array.from(entriesOf({ rules, engine: new Engine(rules), exponents: false }, lines.slice(0, SAMPLE_LINES)));
    return new RangeError(notAny);
  } catch (error) {
    return new RangeError(`${notAny} (as a board, ${messageOf(error)})`);
  }
}

/**
 * Drops the brackets around a whole log that is one list, and starts a line for each of its items.
 * @param {string} text
 */
function unlisted(text) {
  const trimmed = text.trim();
  if (!trimmed.startsWith("[") || isOneBoard(trimmed)) return text;
  const last = text.trimEnd().length - 1;
  let [depth, whole] = [0, true];
  const items = text.replace(/[[({\])},]/g, (mark, at) => {
    if (mark === ",") return depth !== 1 ? mark : text[at + 1] === "\n" ? " " : "\n";
    if ("[({".includes(mark)) return ++depth === 1 ? " " : mark;
    whole &&= depth !== 1 || at === last;
    return --depth === 0 ? " " : mark;
  });
  return whole ? items : text;
}

/** @param {string} text */
function isOneBoard(text) {
  return [false, true].some((exponents) => {
    try {
      return parseBoard(text, { exponents });
    } catch {
      return false;
    }
  });
}

/**
 * Makes games of a log's boards.
 * @param {Iterable<Entry>} entries
 * @param {Rules} rules
 */
function follow(entries, rules) {
  const engine = new Engine(rules);
  /** @type {PlayedGame[]} */
  const games = [];
  /** @type {Entry} */
  let last = { line: 0, cells: new Uint8Array(cellCount(rules)) };
  /**
   * A board that was logged after the slide and awaits its new tile.
   * @type {Entry | undefined}
   */
  let slid;
  let logsSlides = false;

  /** @param {Uint8Array} cells */
  function beginsGame(cells) {
    const [before, tiles] = [last.cells, cells].map((board) => board.filter(Boolean));
    if (before.length === 0 || (before.length === 1 && oneMore(last.cells, cells) >= 0)) return true;
    const dealt = tiles.length <= STARTING_TILES && tiles.every((exponent) => isNewTile(rules, tileOf(exponent)));
    return dealt && tileSum(cells) < tileSum(last.cells);
  }

  /** @param {Entry} entry */
  function unexplained({ line, cells }) {
    const fault = `${brokenRule(rules, last.cells, cells)}\n${sideBySide(rules, last.cells, cells)}`;
    return new RangeError(
      `line ${line}: no move and new tile lead from the board of line ${last.line} to the next one: ${fault}`,
    );
  }

  for (const entry of entries) {
    let { cells, opensRow } = entry;
    if (slid && isSame(cells, slid.cells)) continue;
    if (slid) {
      const cell = oneMore(slid.cells, cells);
      if (cell >= 0 && isNewTile(rules, tileOf(cells[cell]))) [logsSlides, opensRow] = [true, false];
      else if (!logsSlides || !(opensRow || beginsGame(cells))) throw unexplained(slid);
      slid = undefined;
    }
    // The same board again is an illegal move, or is logged twice.
    if (!isSame(cells, last.cells)) {
      const position = positionOf(engine, rules, last.cells);
      const [turn] = fits(position, cells);
      if (opensRow || beginsGame(cells)) games.push(new PlayedGame(rules, cells));
      else if (turn && isNewTile(rules, tileOf(turn.exponent))) games[games.length - 1].play(turn, String);
      else if (position.after.some((after) => isSame(after, cells))) slid = entry;
      else throw unexplained(entry);
    }
    if (!slid) last = entry;
  }
  if (slid && !logsSlides) throw unexplained(slid);
  return games;
}
