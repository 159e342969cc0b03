// A board that is being set up by hand, one cell at a time.

/** @import { DraftNote, SavedGame } from "./saved-game.js" */
import { LARGEST_EXPONENT, tileOf } from "../src/board.js";

export class Draft {
  /** The digits that have been typed into the cursor's cell. */
  #typed = "";

  /**
   * @param {SavedGame} saved where the board is kept
   * @param {DraftNote} note the saved game's
   */
  constructor(saved, note) {
    this.saved = saved;
    this.note = note;
    this.game = saved.game;
  }

  get state() {
    return this.saved.state;
  }

  get cursor() {
    return this.note.cursor;
  }

  /** Whether the board is meant for a game that is played elsewhere. */
  get follows() {
    return this.note.purpose !== "play";
  }

  get isEmpty() {
    return !this.state.cells.some(Boolean);
  }

  /** @param {number} cell */
  select(cell) {
    this.note.cursor = cell;
    this.#typed = "";
  }

  /** @param {number} steps in reading order, and round from the last cell to the first */
  advance(steps) {
    const { cells } = this.game;
    this.select(cells[(cells.indexOf(this.cursor) + steps + cells.length) % cells.length]);
  }

  /**
   * Replaces the whole board.
   * @param {Uint8Array} cells
   */
  fill(cells) {
    this.saved.line.mend(cells, 0);
    this.note.changed = true;
    this.select(this.game.cells[0]);
  }

  /** @param {number} exponent 0 empties the cell */
  put(exponent) {
    const cells = this.state.cells.slice();
    cells[this.cursor] = exponent;
    this.saved.line.mend(cells);
    this.note.changed = true;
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
