// The board editor: a keypad for fingers, digits for the keyboard, and text for pasting.

/** @import { Act } from "./controls.js" */
/** @import { Game, State } from "./game.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Table } from "./table.js" */
import { LARGEST_EXPONENT, tileOf } from "../src/board.js";
import { messageOf } from "../src/errors.js";
import { parseBoard, readBoard } from "../src/input.js";
import { shorten } from "./board-view.js";
import { focusBoard, isForBoard, neighbourOf } from "./cursor.js";
import { element, onClick, setUsable } from "./dom.js";

/** The keypad goes up to this exponent, or one past the board's largest. */
const KEYPAD_EXPONENT = 15;
const WIDE_KEYPAD_EXPONENT = 23;

export class EditorView {
  #table;
  #roster;
  #act;
  #text = element("board-text", HTMLInputElement);

  /**
   * @param {Table} table
   * @param {Roster} roster
   * @param {Act} act
   */
  constructor(table, roster, act) {
    this.#table = table;
    this.#roster = roster;
    this.#act = act;
    onClick("edit-clear", () => act(() => table.restart()));
    onClick("edit-play", () => act(() => table.playFromHere(), true));
    onClick("edit-follow", () => act(() => table.followFromHere(), true));
    this.#text.addEventListener("change", () => act(() => this.read(this.#text.value)));
  }

  /** @param {number} cell */
  tap(cell) {
    this.#table.changeDraft((draft) => draft.select(cell));
  }

  /** @param {number} move */
  step(move) {
    this.#table.changeDraft((draft) => draft.select(neighbourOf(draft.game, draft.cursor, move)));
    focusBoard();
  }

  /**
   * Returns whether the key is one of the editor's.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const [table, { key }] = [this.#table, event];
    if (/^\d$/.test(key)) table.changeDraft((draft) => draft.type(key));
    else if (key === "Backspace") table.changeDraft((draft) => draft.erase());
    else if (key === "Delete" || key === ".") table.changeDraft((draft) => draft.put(0));
    else if (key === "," || (key === " " && isForBoard(event))) table.changeDraft((draft) => draft.advance(1));
    else if (key !== "Enter" || !isForBoard(event)) return false;
    else this.#act(() => (table.draft?.follows ? table.followFromHere() : table.playFromHere()));
    focusBoard();
    return true;
  }

  /** @param {(exponent: number) => string} nameOf */
  draw(nameOf) {
    const { draft } = this.#table;
    if (!draft) return;
    const { game, state } = draft;
    const keypad = element("keypad");
    const largest = Math.min(
      Math.max(game.cells.length > 16 ? WIDE_KEYPAD_EXPONENT : KEYPAD_EXPONENT, Math.max(...state.cells) + 1),
      LARGEST_EXPONENT,
    );
    while (keypad.children.length <= largest) keypad.append(this.#makeKey(keypad.children.length));
    for (const [exponent, key] of [...keypad.querySelectorAll("button")].entries()) {
      key.hidden = exponent > largest;
      key.ariaLabel = key.title = exponent === 0 ? "Empty" : nameOf(exponent);
    }
    if (this.#text.dataset.shows !== textOf(game, state))
      this.#text.value = this.#text.dataset.shows = textOf(game, state);
    element("edit-play").classList.toggle("primary", !draft.follows);
    element("edit-follow").classList.toggle("primary", draft.follows);
    for (const id of ["edit-clear", "edit-play", "edit-follow"]) setUsable(element(id), !draft.isEmpty);
  }

  /** @param {number} exponent */
  #makeKey(exponent) {
    const key = Object.assign(document.createElement("button"), { type: "button" });
    key.dataset.tile = String(tileOf(exponent));
    key.textContent = shorten(tileOf(exponent), 5);
    key.style.setProperty("--letters", String(key.textContent.length));
    key.addEventListener("click", () =>
      this.#table.changeDraft((draft) => {
        draft.put(exponent);
        draft.advance(1);
      }),
    );
    return key;
  }

  /** @param {string} text */
  read(text) {
    try {
      const rows = readRows(text, this.#table.game);
      const game = this.#roster.gameOf({ rows: rows.length, columns: rows[0].length });
      this.#table.edit(game, readBoard(rows, game.rules, {}));
    } catch (error) {
      throw new Error(`That is not a board: ${messageOf(error)}`);
    }
    focusBoard();
  }
}

/**
 * Reads a board of the game's size, or else of whichever size it has.
 * @param {string} text
 * @param {Game} game
 */
function readRows(text, { rules: { rows, columns } }) {
  try {
    return parseBoard(text, { rows, columns });
  } catch {
    return parseBoard(text);
  }
}

/**
 * @param {Game} game
 * @param {State} state
 */
function textOf(game, state) {
  return game
    .rowsOf(state)
    .map((row) => row.join(" "))
    .join(" / ");
}
