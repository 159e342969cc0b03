// A line of play: a first board and the turns since. A turn takes one number, as games can be very long.

/** @import { Game, Spawn, State } from "./game.js" */
import { MOVES } from "../src/board.js";

/** One state in so many is kept, and those between are played again when they are asked for. */
const KEEP_EVERY = 64;

/** @typedef {{move: number} & Spawn} Step */

export class Line {
  /**
   * A number below 2,048 for each turn.
   * @type {number[]}
   */
  turns = [];
  #kept;

  /**
   * @param {Game} game
   * @param {State} start
   * @param {boolean} [dealt] whether chance dealt every tile, so that the score may count as the best
   */
  constructor(game, start, dealt = false) {
    this.game = game;
    this.dealt = dealt;
    this.last = start;
    this.#kept = [start];
  }

  get start() {
    return this.#kept[0];
  }

  get length() {
    return this.turns.length;
  }

  /**
   * Adds a turn, or tells why the rules forbid it.
   * @param {Step} step
   */
  add(step) {
    this.last = this.#play(this.last, step);
    this.turns.push(step.move | (step.cell << 2) | ((step.exponent - 1) << 8));
    if (this.length % KEEP_EVERY === 0) this.#kept.push(this.last);
  }

  takeBack() {
    if (this.length % KEEP_EVERY === 0) this.#kept.pop();
    this.turns.pop();
    this.last = this.stateAt(this.length);
  }

  /** @param {number} place the number of turns that have been played */
  stateAt(place) {
    const kept = Math.floor(place / KEEP_EVERY);
    return this.turns
      .slice(kept * KEEP_EVERY, place)
      .reduce((state, turn) => this.#play(state, stepOf(turn)), this.#kept[kept]);
  }

  /**
   * Returns the states at some places in a row.
   * @param {number} place
   * @param {number} count
   */
  statesFrom(place, count) {
    const states = [this.stateAt(place)];
    for (let i = 1; i < count; i++) states.push(this.#play(states[i - 1], stepOf(this.turns[place + i - 1])));
    return states.slice(0, count);
  }

  /** Returns a copy that starts near a place, and that later turns leave alone. */
  copy(from = 0) {
    const kept = Math.floor(from / KEEP_EVERY);
    const line = new Line(this.game, this.last, this.dealt);
    line.turns = this.turns.slice(kept * KEEP_EVERY);
    line.#kept = this.#kept.slice(kept);
    return line;
  }

  /**
   * @param {State} state
   * @param {Step} step
   */
  #play(state, { move, cell, exponent }) {
    const after = this.game.slide(state, move);
    if (!after) throw new RangeError(`${MOVES[move]} changes nothing on that board`);
    if (!this.game.cells.includes(cell) || after.cells[cell] !== 0) {
      throw new RangeError("its spawn is not in an empty cell");
    }
    return this.game.place(after, { cell, exponent });
  }
}

/**
 * @param {number} turn one of a line's `turns`
 * @returns {Step}
 */
export function stepOf(turn) {
  return { move: turn & 3, cell: (turn >> 2) & 63, exponent: (turn >> 8) + 1 };
}
