// One of the player's games, with all that Undo can take back: its moves, and the games that it replaced.

/** @import { Moved, State } from "./game.js" */
/** @import { Line } from "./line.js" */

/** An earlier game is forgotten once it lies more steps back than this. */
const UNDO_LIMIT = 10_000;
/** A longer game forgets its first moves, so that it fits the browser's storage and a recording's line. */
export const MOVE_LIMIT = 200_000;

export class History {
  /**
   * In a game that is played elsewhere: the move that waits for its new tile.
   * @type {Moved | null}
   */
  waiting = null;

  /**
   * @param {string} slot which of the player's games it is: see address.js
   * @param {Line[]} lines the last is the one being played
   */
  constructor(slot, lines) {
    this.slot = slot;
    this.lines = lines;
    this.game = this.line.game;
    /** Whether the player has seen the win, and gone on. */
    this.continued = this.game.isWon(this.line.last);
  }

  get line() {
    return this.lines[this.lines.length - 1];
  }

  /** @returns {State} */
  get state() {
    return this.waiting ?? this.line.last;
  }

  get canUndo() {
    return this.waiting !== null || this.line.length > 0 || this.lines.length > 1;
  }

  /**
   * Makes a move, and lets chance deal its tile.
   * @param {number} move
   */
  play(move) {
    const after = this.game.slide(this.line.last, move);
    if (!after) return;
    this.line.add({ move, ...this.game.draw(after) });
    this.#forget();
  }

  /**
   * Makes a move whose tile the player will enter.
   * @param {number} move
   */
  slide(move) {
    this.waiting ??= this.game.slide(this.line.last, move);
  }

  /**
   * Enters the last move's new tile, or corrects it. Without an exponent it is the smallest at first, and the next
   * larger one each time that the same cell is given again.
   * @param {number} cell
   * @param {number} [exponent]
   */
  enter(cell, exponent) {
    const { turn, cells } = this.state;
    const again = turn?.spawn?.cell === cell;
    if (!turn || (cells[cell] !== 0 && !again) || (!this.waiting && this.line.length === 0)) return;
    const { newTiles } = this.game;
    const next = newTiles.find((tile) => tile.exponent > cells[cell]) ?? newTiles[0];
    if (!this.waiting) this.line.takeBack();
    this.waiting = null;
    this.line.add({ move: turn.move, cell, exponent: exponent ?? next.exponent });
    this.#forget();
  }

  /** @param {Line} line */
  begin(line) {
    this.waiting = null;
    this.lines.push(line);
    this.continued = this.game.isWon(line.last);
    this.#forget();
  }

  undo() {
    const wasWon = this.game.isWon(this.state);
    if (this.waiting) this.waiting = null;
    else if (this.line.length > 0) this.line.takeBack();
    else if (this.lines.length > 1) this.lines.pop();
    this.continued = this.game.isWon(this.state) && (this.continued || !wasWon);
  }

  #forget() {
    while (this.lines.slice(1).reduce((steps, line) => steps + line.length + 1, 0) > UNDO_LIMIT) this.lines.shift();
    if (this.line.length > MOVE_LIMIT) this.lines = [this.line.copy(MOVE_LIMIT / 10)];
  }
}
