// A game that is played turn by turn, as a reader checks it.

/** @import { RecordedGame, Rules } from "../api.js" */
import { Engine, largestTile, MOVES, Position, SIDE, spawnsOf, tileOf, writeRules } from "./board.js";

/** @typedef {{move: number, cell: number, exponent: number}} Turn */

const LARGEST_TILE_OF_VERSION_1 = 32768;

export class PlayedGame {
  /** @type {Turn[]} */
  turns = [];
  score = 0;

  /**
   * @param {Rules} rules
   * @param {Uint8Array} start
   */
  constructor(rules, start) {
    this.rules = rules;
    this.start = start;
    this.engine = new Engine(rules);
    this.cells = start;
  }

  /**
   * Adds a turn, if the board allows it.
   * @param {Turn} turn
   * @param {() => string} nameCell
   */
  play(turn, nameCell) {
    const after = new Uint8Array(this.cells.length);
    const points = this.engine.slide(this.cells, turn.move, after);
    if (points < 0) throw new RangeError(`${MOVES[turn.move]} changes nothing on that board`);
    if (!this.engine.cells.includes(turn.cell) || after[turn.cell] !== 0) {
      throw new RangeError(`${nameCell()} is not an empty cell of the board`);
    }
    after[turn.cell] = turn.exponent;
    this.cells = after;
    this.score += points;
    this.turns.push(turn);
  }

  /**
   * @param {string} agent
   * @param {number} game
   * @returns {RecordedGame}
   */
  recorded(agent, game, rules = this.rules) {
    const largest = largestTile(this.cells);
    const wide =
      Math.max(rules.rows, rules.columns) > SIDE || Math.max(rules.goal, largest) > LARGEST_TILE_OF_VERSION_1;
    return {
      version: wide || rules.spawns ? 2 : 1,
      agent,
      game,
      rules: writeRules(rules),
      start: Array.from(this.start, tileOf),
      moves: this.turns.map(({ move }) => MOVES[move][0]).join(""),
      spawns: this.turns.map(({ cell, exponent }) => [cell, tileOf(exponent)]),
      score: this.score,
      won: largest >= rules.goal,
    };
  }
}

/**
 * @param {Engine} engine
 * @param {Rules} rules
 * @param {Uint8Array} cells
 */
export function positionOf(engine, rules, cells) {
  const position = new Position(rules);
  position.cells.set(cells);
  engine.look(position);
  return position;
}

/**
 * Returns each move and new tile that lead from a position to a board. The tile is the same in all.
 * @param {Position} position
 * @param {Uint8Array} next
 * @returns {Turn[]}
 */
export function fits({ after, legal }, next) {
  return after.flatMap((slid, move) => {
    const cell = legal & (1 << move) ? oneMore(slid, next) : -1;
    return cell < 0 ? [] : { move, cell, exponent: next[cell] };
  });
}

/**
 * Returns the cell of the one tile that a board has over another, if that is all that differs, and otherwise -1.
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 */
export function oneMore(before, after) {
  const cells = differences(before, after);
  return cells.length === 1 && before[cells[0]] === 0 ? cells[0] : -1;
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
export function differences(one, other) {
  const cells = [];
  for (let cell = 0; cell < one.length; cell++) if (one[cell] !== other[cell]) cells.push(cell);
  return cells;
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
export function isSame(one, other) {
  return one.every((exponent, cell) => exponent === other[cell]);
}

/**
 * @param {Rules} rules
 * @param {number} tile
 */
export function isNewTile(rules, tile) {
  return spawnsOf(rules).some(({ exponent }) => tileOf(exponent) === tile);
}
