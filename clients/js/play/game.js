// The rules, as steps between states that never change. Nothing here draws.

/** @import { Rules } from "../api.js" */
import {
  cellCount,
  Engine,
  largestTile,
  MOVES,
  pickExponent,
  spawnsOf,
  strideOf,
  tileOf,
  tileSum,
} from "../src/board.js";

/**
 * @typedef {object} State
 * @property {Uint8Array} cells exponents, by cell number
 * @property {number} score
 * @property {number} moves
 * @property {number} random the generator's state, so that undoing a move does not change its new tile
 * @property {Turn} [turn] how the state came about
 */

/**
 * @typedef {object} Turn
 * @property {number} move
 * @property {Uint8Array} before the cells before the move
 * @property {Uint8Array} destinations where each of their tiles went
 * @property {Spawn} [spawn] the new tile, once it has come
 */

/** @typedef {State & {turn: Turn}} Moved */
/** @typedef {{cell: number, exponent: number}} Spawn */

/** The generator is a counter, which each number moves on by this much. */
const RANDOM_STEP = 0x9e3779b9;

export class Game {
  #engine;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#engine = new Engine(rules);
    this.rules = rules;
    this.size = `${rules.rows}x${rules.columns}`;
    /** The numbers of the cells, row by row. */
    this.cells = this.#engine.cells;
    this.stride = strideOf(rules);
    /** The tiles that can appear, rising. */
    this.newTiles = spawnsOf(rules).filter(({ chance }) => chance > 0);
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.stride);
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.stride;
  }

  /**
   * Returns a state with these tiles, and no past.
   * @param {Uint8Array} cells
   * @returns {State}
   */
  setUp(cells = new Uint8Array(cellCount(this.rules)), score = 0) {
    return { cells, score, moves: 0, random: randomSeed() };
  }

  /** @param {number} seed */
  start(seed) {
    let state = { ...this.setUp(), random: seed >>> 0 };
    for (let tile = 0; tile < 2; tile++) state = this.place(state, this.draw(state));
    return state;
  }

  /**
   * Returns the state after a move and before its new tile, or null if the move changes nothing.
   * @param {State} state
   * @param {number} move
   * @returns {Moved | null}
   */
  slide({ cells: before, score, moves, random }, move) {
    const [cells, destinations] = [new Uint8Array(before.length), new Uint8Array(before.length)];
    const points = this.#engine.slide(before, move, cells, destinations);
    if (points < 0) return null;
    return { cells, score: score + points, moves: moves + 1, random, turn: { move, before, destinations } };
  }

  /**
   * Returns the new tile that chance has in store.
   * @param {State} state
   * @returns {Spawn}
   */
  draw({ cells, random }) {
    const empty = this.cells.filter((cell) => cells[cell] === 0);
    return {
      cell: empty[Math.floor(uniform(random + RANDOM_STEP) * empty.length)],
      exponent: pickExponent(this.rules, uniform(random + 2 * RANDOM_STEP)),
    };
  }

  /**
   * @param {State} state
   * @param {Spawn} spawn
   * @returns {State}
   */
  place({ cells: after, score, moves, random, turn }, spawn) {
    const cells = after.slice();
    cells[spawn.cell] = spawn.exponent;
    return { cells, score, moves, random: (random + 2 * RANDOM_STEP) >>> 0, turn: turn && { ...turn, spawn } };
  }

  /**
   * Returns the turn by which a move leads to a board, if it can.
   * @param {State} state
   * @param {number} move
   * @param {Uint8Array} cells
   */
  stepTo(state, move, cells) {
    const after = this.slide(state, move)?.cells;
    const [cell, ...others] = after ? this.cells.filter((cell) => after[cell] !== cells[cell]) : [];
    const fits = after?.[cell] === 0 && others.length === 0;
    return fits && this.newTiles.some(({ exponent }) => exponent === cells[cell])
      ? { move, cell, exponent: cells[cell] }
      : null;
  }

  /**
   * Returns whether each move can be made.
   * @param {State} state
   */
  legalMoves({ cells, turn }) {
    // Only merging two of the largest tiles lowers the sum. Their tile does not fit a cell, so the game ends there.
    const overflowed = turn && tileSum(cells) < tileSum(turn.before);
    const after = new Uint8Array(cells.length);
    return MOVES.map((_, move) => !overflowed && this.#engine.slide(cells, move, after) >= 0);
  }

  /** @param {State} state */
  isOver(state) {
    return !this.legalMoves(state).includes(true);
  }

  /** @param {State} state */
  isWon({ cells }) {
    return largestTile(cells) >= this.rules.goal;
  }

  /**
   * Returns the tiles' values, row by row.
   * @param {State} state
   */
  rowsOf({ cells }) {
    return Array.from({ length: this.rules.rows }, (_, row) =>
      Array.from(cells.subarray(row * this.stride, row * this.stride + this.rules.columns), tileOf),
    );
  }
}

/**
 * @param {Uint8Array} these
 * @param {Uint8Array} those
 */
export function sameCells(these, those) {
  return these.length === those.length && these.every((exponent, cell) => exponent === those[cell]);
}

/**
 * Hashes a counter to a number from 0 up to 1, with the finaliser of MurmurHash3.
 * @param {number} counter
 */
function uniform(counter) {
  let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function randomSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}
