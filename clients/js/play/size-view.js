// The choice of the board's size. Each size has its own saved game and best score.

/** @import { Act } from "./controls.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Table } from "./table.js" */
import { MAX_SIDE } from "../src/board.js";
import { element } from "./dom.js";

export class SizeView {
  #table;
  #rows = element("rows", HTMLSelectElement);
  #columns = element("columns", HTMLSelectElement);
  #shown = "";

  /**
   * @param {Table} table
   * @param {Roster} roster
   * @param {Act} act
   */
  constructor(table, roster, act) {
    this.#table = table;
    const choose = () => {
      const game = roster.gameOf({ rows: Number(this.#rows.value), columns: Number(this.#columns.value) });
      if (table.mode === "edit") table.resizeDraft(game);
      else if (table.mode === "follow") table.follow(game);
      else table.playOwn(game);
    };
    for (const select of [this.#rows, this.#columns]) {
      for (let side = 2; side <= MAX_SIDE; side++) select.add(new Option(String(side)));
      select.addEventListener("change", () => act(choose));
    }
  }

  draw() {
    const { size, rules } = this.#table.game;
    if (size === this.#shown) return;
    this.#shown = size;
    this.#rows.value = String(rules.rows);
    this.#columns.value = String(rules.columns);
  }
}
