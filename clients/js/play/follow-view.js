// Following a game that is played elsewhere: the player makes each move here too, and enters its real new tile.

/** @import { Table } from "./table.js" */
import { tileOf } from "../src/board.js";
import { focusBoard, isForBoard, neighbourOf } from "./cursor.js";

export class FollowView {
  #table;
  #makeMove;
  #cursor = 0;

  /**
   * @param {Table} table
   * @param {(move: number) => void} makeMove
   */
  constructor(table, makeMove) {
    this.#table = table;
    this.#makeMove = makeMove;
  }

  /** The cell that the keyboard would put the new tile on, if one is awaited. */
  get cursor() {
    return this.#table.waiting ? this.#cursor : null;
  }

  /** @param {number} cell */
  tap(cell) {
    this.#table.enter(cell);
  }

  /**
   * Makes a move, or moves the cursor if the last one still waits for its tile.
   * @param {number} move
   */
  step(move) {
    const table = this.#table;
    if (table.waiting) this.#cursor = neighbourOf(table.game, this.#cursor, move);
    else this.move(move);
    focusBoard();
  }

  /** @param {number} move */
  move(move) {
    const table = this.#table;
    if (table.waiting) return;
    this.#makeMove(move);
    this.#cursor = table.game.cells.find((cell) => table.state.cells[cell] === 0) ?? 0;
  }

  /**
   * Takes a new tile's first digit, or Enter or the space bar for a tap. Returns whether the key is one of these.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { game, state } = this.#table;
    const cell = this.cursor ?? state.turn?.spawn?.cell;
    const tile = game.newTiles.find(({ exponent }) => String(tileOf(exponent))[0] === event.key);
    const taps = (event.key === "Enter" || event.key === " ") && isForBoard(event);
    if (cell === undefined || !(tile || taps)) return false;
    this.#table.enter(cell, tile?.exponent);
    return true;
  }

  /**
   * Says what to do next.
   * @param {(exponent: number) => string} nameOf
   */
  prompt(nameOf) {
    const { game, state, waiting, status, mode, draft } = this.#table;
    if (draft?.note.purpose === "mend") return "Make this board the same as the other game's.";
    if (draft?.follows) return "Enter the board of the game that you play elsewhere.";
    if (mode !== "follow") return "";
    if (waiting) return "Tap the cell where the new tile came.";
    const { exponent = Infinity } = state.turn?.spawn ?? {};
    const larger = game.newTiles.find((tile) => tile.exponent > exponent);
    const next = status === "over" ? "No move is left" : "Make the same move here as there";
    return larger ? `${next}, or tap the new tile again for ${nameOf(larger.exponent)}.` : `${next}.`;
  }
}
