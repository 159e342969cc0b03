// A line of play: a first board and the turns since. A turn takes one number, as games can be very long.

/** @import { Game, Spawn, State } from "./game.js" */
import { MOVES } from "../src/board.js";

/** One state in so many is kept, and those between are played again when they are asked for. */
const KEEP_EVERY = 64;

/** @typedef {{move: number, hinted?: boolean} & Spawn} Step `hinted` tells that the hint marked this move as the best */

export class Line {
  /**
   * A number below 4,096 for each turn.
   * @type {number[]}
   */
  turns = [];
  /**
   * In a game that is played elsewhere: the boards that were put right, by the number of turns before them.
   * @type {Map<number, State>}
   */
  mends = new Map();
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
    this.turns.push(step.move | (step.cell << 2) | ((step.exponent - 1) << 8) | (step.hinted ? 1 << 11 : 0));
    if (this.length % KEEP_EVERY === 0) this.#kept.push(this.last);
  }

  /**
   * Puts another board in the place of the last one, and keeps the turns before it.
   * @param {Uint8Array} cells
   */
  mend(cells, score = this.last.score) {
    this.last = { cells, score, moves: this.last.moves, random: this.last.random };
    if (this.length === 0) this.#kept = [this.last];
    else this.mends.set(this.length, this.last);
  }

  /** Takes back the last mend or turn. */
  takeBack() {
    this.cut(this.mends.delete(this.length) ? this.length : this.length - 1);
  }

  /** @param {number} length the number of turns to keep */
  cut(length) {
    this.turns.length = length;
    this.#kept.length = Math.floor(length / KEEP_EVERY) + 1;
    for (const place of this.mends.keys()) if (place > length) this.mends.delete(place);
    this.last = this.stateAt(length);
  }

  /** @param {number} place the number of turns that have been played */
  stateAt(place) {
    const kept = Math.floor(place / KEEP_EVERY);
    let state = this.mends.get(kept * KEEP_EVERY) ?? this.#kept[kept];
    for (let turn = kept * KEEP_EVERY; turn < place; turn++) state = this.#after(state, turn);
    return state;
  }

  /** Returns a copy that starts near a place, and that later turns leave alone. */
  copy(from = 0) {
    const kept = Math.floor(from / KEEP_EVERY);
    const first = kept * KEEP_EVERY;
    const line = new Line(this.game, this.last, this.dealt);
    line.turns = this.turns.slice(first);
    line.#kept = [this.stateAt(first), ...this.#kept.slice(kept + 1)];
    for (const [place, state] of this.mends) if (place > first) line.mends.set(place - first, state);
    return line;
  }

  /** Returns the stretches of moves between the mends, each as a line of its own. */
  stretches() {
    if (this.mends.size === 0) return [this];
    const firsts = [0, ...this.mends.keys()].filter((place) => place < this.length);
    return firsts.map((first, i) => {
      const line = new Line(this.game, this.stateAt(first));
      for (const turn of this.turns.slice(first, firsts[i + 1])) line.add(stepOf(turn));
      return line;
    });
  }

  /**
   * @param {State} state
   * @param {number} place that of the state
   */
  #after(state, place) {
    return this.mends.get(place + 1) ?? this.#play(state, stepOf(this.turns[place]));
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
  return { move: turn & 3, cell: (turn >> 2) & 63, exponent: ((turn >> 8) & 7) + 1, hinted: turn >> 11 === 1 };
}
