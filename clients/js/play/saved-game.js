// One game of the library. Whatever the page can show is one: a game that is played here or followed, a board that is
// being entered, or a game from a file.

/** @import { Moved, State } from "./game.js" */
/** @import { Line } from "./line.js" */
import { MOVES } from "../src/board.js";
import { OWN } from "./address.js";
import { randomSeed, sameCells } from "./game.js";
import { stepOf } from "./line.js";

/** A longer game forgets its first moves, so that it fits the browser's storage and a recording's line. */
export const MOVE_LIMIT = 200_000;

/**
 * @typedef {object} DraftNote
 * @property {"play" | "follow" | "mend"} purpose
 * @property {string} over the position that the editor was opened on
 * @property {number} cursor
 * @property {boolean} changed
 */

/** @typedef {{name: string, player: string, number: number, inferred?: boolean}} FileNote */

export function newID() {
  return randomSeed().toString(36) + randomSeed().toString(36);
}

export class SavedGame {
  id = newID();
  /** When it was last played or chosen. Of the games in a slot, the latest is on show. */
  stamp = 0;
  /** The id of the game that "New" or "Start over" left for this one. */
  replaced = "";
  /**
   * In a game that is played elsewhere: the move that waits for its new tile.
   * @type {{state: Moved, hinted: boolean} | null}
   */
  waiting = null;
  /** @type {DraftNote | undefined} */
  draft;
  /** @type {FileNote | undefined} */
  file;

  /**
   * @param {string} slot what kind of game it is: see address.js
   * @param {Line} line
   */
  constructor(slot, line) {
    this.slot = slot;
    this.line = line;
    this.game = line.game;
    /** Whether the player has seen the win, and gone on. */
    this.continued = this.game.isWon(line.last);
  }

  /** @returns {State} */
  get state() {
    return this.waiting?.state ?? this.line.last;
  }

  /** Whether it holds none of the player's work. */
  get isBlank() {
    const tiles = this.state.cells.filter(Boolean).length;
    if (this.draft) return !this.draft.changed || tiles === 0;
    return this.slot === OWN && this.state.moves === 0 && tiles <= 2;
  }

  get canUndo() {
    return this.waiting !== null || this.line.length > 0;
  }

  /**
   * Makes a move, and lets chance deal its tile.
   * @param {number} move
   */
  play(move, hinted = false) {
    const after = this.game.slide(this.line.last, move);
    if (after) this.#add({ move, hinted, ...this.game.draw(after) });
  }

  /**
   * Makes a move whose tile the player will enter.
   * @param {number} move
   */
  slide(move, hinted = false) {
    const state = this.game.slide(this.line.last, move);
    this.waiting ??= state && { state, hinted };
  }

  /**
   * Enters the last move's new tile, or corrects it. Without an exponent it is the smallest at first, and the next
   * larger one each time that the same cell is given again.
   * @param {number} cell
   * @param {number} [exponent]
   */
  enter(cell, exponent) {
    const { line, waiting, game } = this;
    const { turn, cells } = this.state;
    const again = turn?.spawn?.cell === cell;
    if (!turn || (cells[cell] !== 0 && !again) || (!waiting && line.length === 0)) return;
    const next = game.newTiles.find((tile) => tile.exponent > cells[cell]) ?? game.newTiles[0];
    const { hinted } = waiting ?? stepOf(line.turns[line.length - 1]);
    if (!waiting) line.takeBack();
    this.#add({ move: turn.move, hinted, cell, exponent: exponent ?? next.exponent });
  }

  /**
   * Brings a followed game to a board: by a turn if one leads there, and otherwise by a mend.
   * @param {Uint8Array} cells
   * @param {{score?: number, hint?: number}} [seen] the other game's score, and the move that the hint marked
   */
  reach(cells, { score, hint } = {}) {
    const moves = [this.waiting?.state.turn.move, hint, ...MOVES.keys()].filter((move) => move !== undefined);
    const step = moves.map((move) => this.game.stepTo(this.line.last, move, cells)).find(Boolean);
    const hinted = step?.move === hint || (this.waiting?.hinted && step?.move === moves[0]);
    this.waiting = null;
    if (step) this.#add({ ...step, hinted });
    else if (!sameCells(this.state.cells, cells)) this.line.mend(cells, score);
  }

  undo() {
    if (this.waiting) this.waiting = null;
    else if (this.line.length > 0) this.line.takeBack();
    this.continued &&= this.game.isWon(this.state);
  }

  /** @param {import("./line.js").Step} step */
  #add(step) {
    this.waiting = null;
    this.line.add(step);
    if (this.line.length > MOVE_LIMIT) this.line = this.line.copy(MOVE_LIMIT / 10);
  }
}
