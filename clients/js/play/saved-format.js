// A saved game as JSON. Version 3 is one game under the name "game ID"; migration.js reads versions 1 and 2.

/** @import { Rules } from "../api.js" */
/** @import { Game, State } from "./game.js" */
/** @import { DraftNote, FileNote } from "./saved-game.js" */
import { readRules, writeRules } from "../src/board.js";
import { isWhole } from "../src/errors.js";
import { readBoard } from "../src/input.js";
import { sameCells } from "./game.js";
import { Line, stepOf } from "./line.js";
import { SavedGame } from "./saved-game.js";

const VERSION = 3;
export const GAME_PREFIX = "game ";
/** A turn is saved as one character, from this one up. */
const FIRST_CHARACTER = 0x100;

/**
 * What is known of a game without playing its moves again.
 * @typedef {object} Card
 * @property {string} id
 * @property {string} slot
 * @property {Rules} rules
 * @property {number} stamp
 * @property {boolean} blank
 * @property {{cells: ArrayLike<number>, score: number, moves: number}} board the last
 * @property {DraftNote} [draft]
 * @property {FileNote} [file]
 */

/**
 * @param {SavedGame} saved
 * @returns {Card}
 */
export function cardOf({ id, slot, game, stamp, isBlank, line, draft, file }) {
  return { id, slot, rules: game.rules, stamp, blank: isBlank, board: line.last, draft, file };
}

/**
 * Names the rules under which games can go on from one another. The goal is the site's to choose.
 * @param {Rules} rules
 */
export function variantOf({ rows, columns, spawns, fourChance }) {
  return `${rows}x${columns} ${JSON.stringify(spawns ?? fourChance)}`;
}

/**
 * Returns a game's JSON. Without its `line` it is the last board alone.
 * @param {SavedGame} saved
 */
export function writeGame(saved) {
  const { game, line, replaced, continued, waiting } = saved;
  return {
    version: VERSION,
    ...cardOf(saved),
    rules: writeRules(game.rules),
    board: { ...writeState(line.last), dealt: line.dealt },
    replaced,
    continued,
    waiting: waiting && { move: waiting.state.turn.move, hinted: waiting.hinted },
    line: {
      ...writeState(line.start),
      dealt: line.dealt,
      turns: line.turns.map((turn) => String.fromCharCode(FIRST_CHARACTER + turn)).join(""),
      mends: Object.fromEntries([...line.mends].map(([place, state]) => [place, writeState(state)])),
    },
  };
}

/** @param {State} state */
function writeState({ cells, score, moves, random }) {
  return { cells: [...cells], score, moves, random };
}

/**
 * Returns the card of a game's text, or null if it is damaged or from a later release.
 * @param {string} text
 * @returns {Card | null}
 */
export function readCard(text) {
  try {
    const { version, id, slot, stamp, blank, draft, file, ...stored } = JSON.parse(text);
    if (version !== VERSION || typeof id !== "string" || typeof slot !== "string" || !isCount(stamp)) return null;
    const rules = readRules(stored.rules);
    return { id, slot, rules, stamp, blank, board: readState(rules, stored.board), draft, file };
  } catch {
    return null;
  }
}

/**
 * Reads a game whose card could be read. If its moves are missing or damaged, it goes on from its last board.
 * @param {Game} game
 * @param {string} text
 * @param {Line} [earlier] an earlier state of the game's line, whose turns need not be played again
 */
export function readGame(game, text, earlier) {
  const { id, slot, stamp, replaced, continued, waiting, draft, file, line, board } = JSON.parse(text);
  const [played, last] = [readLine(game, line, earlier), /** @type {Line} */ (readLine(game, board))];
  // Damaged moves may still be legal, and then lead to another board.
  const saved = new SavedGame(slot, played && sameCells(played.last.cells, last.last.cells) ? played : last);
  Object.assign(saved, { id, stamp, replaced, draft, file, continued: saved.continued && continued !== false });
  if (isWhole(waiting?.move, 0, 3)) saved.slide(waiting.move, waiting.hinted);
  return saved;
}

/**
 * Returns null for a line that is damaged.
 * @param {Game} game
 * @param {unknown} stored
 * @param {Line} [earlier]
 */
export function readLine(game, stored, earlier) {
  try {
    const { dealt = true, turns = "", mends = {} } = Object(stored);
    const turnAt = (/** @type {number} */ place) => turns.charCodeAt(place) - FIRST_CHARACTER;
    const start = readState(game.rules, stored);
    const unmended = earlier?.mends.size === 0 && Object.keys(mends).length === 0;
    const line = unmended && sameState(earlier.start, start) ? earlier.copy() : new Line(game, start, dealt);
    const parting = line.turns.findIndex((turn, place) => turn !== turnAt(place));
    if (parting >= 0) line.cut(parting);
    while (line.length < turns.length) {
      line.add(stepOf(turnAt(line.length)));
      const mend = mends[line.length] && readState(game.rules, mends[line.length]);
      if (mend) line.mend(mend.cells, mend.score);
    }
    return line;
  } catch {
    return null;
  }
}

/**
 * @param {Rules} rules
 * @param {unknown} stored
 * @returns {State}
 */
function readState(rules, stored) {
  const { cells, score, moves, random } = Object(stored);
  if (![score, moves, random].every(isCount)) throw new RangeError("a count is damaged");
  return { cells: readBoard(cells, rules, { exponents: true }), score, moves, random };
}

/**
 * @param {State} a
 * @param {State} b
 */
function sameState(a, b) {
  return sameCells(a.cells, b.cells) && a.score === b.score && a.moves === b.moves && a.random === b.random;
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export function isCount(value) {
  return isWhole(value, 0, Number.MAX_SAFE_INTEGER);
}
