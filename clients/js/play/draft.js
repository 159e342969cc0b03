// A board that is being set up by hand, one cell at a time.

/** @import { Game, State } from "./game.js" */
import { LARGEST_EXPONENT, tileOf } from "../src/board.js";

export class Draft {
  /** The digits that have been typed into the cursor's cell. */
  #typed = "";

  /**
   * @param {Game} game
   * @param {State} state
   */
  constructor(game, { cells, score }) {
    this.game = game;
    this.state = game.setUp(cells, score);
    this.cursor = game.cells[0];
  }

  get isEmpty() {
    return !this.state.cells.some(Boolean);
  }

  /** @param {number} cell */
  select(cell) {
    this.cursor = cell;
    this.#typed = "";
  }

  /** @param {number} steps in reading order, and round from the last cell to the first */
  advance(steps) {
    const { cells } = this.game;
    this.select(cells[(cells.indexOf(this.cursor) + steps + cells.length) % cells.length]);
  }

  /** @param {number} exponent 0 empties the cell */
  put(exponent) {
    const cells = this.state.cells.slice();
    cells[this.cursor] = exponent;
    this.state = { ...this.state, cells };
    this.#typed = "";
  }

  /**
   * Puts the smallest tile that begins with the digits so far: 1 gives 16, and 12 gives 128.
   * @param {string} digit
   */
  type(digit) {
    for (const typed of [this.#typed + digit, digit]) {
      for (let exponent = 0; exponent <= LARGEST_EXPONENT; exponent++) {
        if (!String(tileOf(exponent)).startsWith(typed)) continue;
        this.put(exponent);
        this.#typed = typed;
        return;
      }
    }
  }

  /** Empties the cell, or the one before it if it is empty already. */
  erase() {
    if (this.state.cells[this.cursor] === 0 && this.cursor !== this.game.cells[0]) this.advance(-1);
    this.put(0);
  }
}
