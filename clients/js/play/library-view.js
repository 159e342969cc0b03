// "My games": the way back to everything that the library keeps.

/** @import { Act } from "./controls.js" */
/** @import { Library } from "./library.js" */
/** @import { Card } from "./saved-format.js" */
/** @import { Table } from "./table.js" */
import { strideOf, tileOf } from "../src/board.js";
import { titleOf } from "./address.js";
import { element, formatCount, onClick, tag } from "./dom.js";

const GAMES_AT_A_TIME = 10;
const TIME = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

export class LibraryView {
  #table;
  #library;
  #act;
  #count = GAMES_AT_A_TIME;
  /**
   * A game keeps its button while it changes, and so the focus.
   * @type {Map<string, {button: HTMLButtonElement, card?: Card}>}
   */
  #rows = new Map();

  /**
   * @param {Table} table
   * @param {Library} library
   * @param {Act} act
   */
  constructor(table, library, act) {
    this.#table = table;
    this.#library = library;
    this.#act = act;
    element("library").addEventListener("toggle", () => this.draw());
    onClick("more-games", () => {
      this.#count *= 2;
      this.draw();
    });
  }

  draw() {
    if (!element("library", HTMLDetailsElement).open) return;
    const cards = this.#library.cards();
    const buttons = cards.slice(0, this.#count).map((card) => this.#buttonOf(card));
    const list = element("games");
    if (buttons.length !== list.children.length || buttons.some((button, i) => button !== list.children[i])) {
      list.replaceChildren(...buttons);
    }
    element("no-games").hidden = cards.length > 0;
    element("more-games").hidden = cards.length <= this.#count;
  }

  /** @param {Card} card */
  #buttonOf(card) {
    const { draft, replay, saved } = this.#table;
    const row = this.#rows.get(card.id) ?? { button: tag("button") };
    if (!row.card) row.button.addEventListener("click", () => this.#act(() => this.#table.open(card.id), true));
    if (row.card !== card) row.button.replaceChildren(miniatureOf(card), captionOf(card));
    row.button.ariaCurrent = String(card.id === (draft?.saved.id || replay?.id || saved.id));
    this.#rows.set(card.id, { ...row, card });
    return row.button;
  }
}

/** @param {Card} card */
function miniatureOf({ rules, board }) {
  const miniature = tag("span", "miniature");
  miniature.style.setProperty("--columns", String(rules.columns));
  for (let row = 0; row < rules.rows; row++) {
    for (let column = 0; column < rules.columns; column++) {
      miniature.appendChild(tag("span")).dataset.tile = String(tileOf(board.cells[row * strideOf(rules) + column]));
    }
  }
  return miniature;
}

/** @param {Card} card */
function captionOf({ slot, rules, board, stamp, draft, file }) {
  const title = file ? `${file.name}, game ${file.number}` : draft ? "Board being entered" : titleOf(slot);
  const facts = [`${rules.rows}x${rules.columns}`, !draft && `${formatCount(board.score)} points`, TIME.format(stamp)];
  const caption = tag("span", "", title);
  caption.append(tag("span", "note", facts.filter(Boolean).join(" · ")));
  return caption;
}
