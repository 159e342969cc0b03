// Draws the board. The game never waits for it: states queue here, and the drawing catches up.

/** @import { Game, State, Turn } from "./game.js" */
import { tileOf } from "../src/board.js";
import { element } from "./dom.js";
import { sameCells } from "./game.js";

const SLIDE_MS = 110;
const POP_MS = 170;
/** A shorter slide would not be seen. */
const SHORTEST_SLIDE_MS = 30;
/** The drawing skips ahead rather than fall further behind than this. */
const BACKLOG = 4;

export class BoardView {
  #tiles = element("tiles");
  #cells = element("cells", HTMLTableElement);
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {{state: State, game: Game, slideMs: number}[]} */
  #queue = [];
  /** @type {{state: State, game: Game} | null} */
  #drawn = null;
  /** @type {State | null} */
  #newest = null;
  #busy = false;
  /** @type {string[]} */
  #labels = [];

  /**
   * @param {State} state
   * @param {Game} game
   * @param {number} timeMs how long it will be until the next state
   */
  show(state, game, timeMs) {
    if (state === this.#newest) return;
    this.#newest = state;
    if (this.#queue.length >= BACKLOG) this.#queue = [];
    this.#queue.push({ state, game, slideMs: Math.min(SLIDE_MS, 0.7 * timeMs) });
    if (!this.#busy) this.#catchUp();
  }

  /** @param {string[]} labels the names of the tiles from 2 upwards */
  setLabels(labels) {
    this.#labels = labels;
    if (this.#drawn) this.#draw(this.#drawn.state, this.#drawn.game);
  }

  /** @param {number} exponent */
  nameOf(exponent) {
    return this.#labels[exponent - 1] || String(tileOf(exponent));
  }

  async #catchUp() {
    this.#busy = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const { state, game, slideMs } = next;
      const moving = !this.#reducedMotion.matches && slideMs >= SHORTEST_SLIDE_MS;
      const follows = state.turn && this.#drawn?.game === game && sameCells(state.turn.before, this.#drawn.state.cells);
      const turn = moving && follows ? state.turn : undefined;
      if (turn) await this.#slide(turn, game, slideMs / (1 + this.#queue.length));
      const tiles = this.#draw(state, game);
      if (turn) pop(tiles, turn);
    }
    this.#busy = false;
  }

  /**
   * @param {Turn} turn
   * @param {Game} game
   * @param {number} duration
   */
  #slide({ destinations }, game, duration) {
    const slides = [...this.#tiles.children].map((tile) => {
      const from = Number(tile.getAttribute("data-cell"));
      const to = destinations[from];
      const [x, y] = [game.columnOf(to) - game.columnOf(from), game.rowOf(to) - game.rowOf(from)];
      const translate = ["0 0", `calc(${x} * var(--step)) calc(${y} * var(--step))`];
      return tile.animate({ translate }, { duration, easing: "ease-out", fill: "forwards" }).finished;
    });
    return Promise.allSettled(slides);
  }

  /**
   * Returns the tiles by their cells.
   * @param {State} state
   * @param {Game} game
   */
  #draw(state, game) {
    if (game !== this.#drawn?.game) this.#layOut(game);
    this.#drawn = { state, game };
    /** @type {Map<number, HTMLElement>} */
    const tiles = new Map();
    for (const [cell, exponent] of state.cells.entries()) {
      const spoken = this.#cells.rows[game.rowOf(cell)]?.cells[game.columnOf(cell)];
      if (spoken) spoken.textContent = exponent === 0 ? "empty" : this.nameOf(exponent);
      if (exponent !== 0) tiles.set(cell, this.#makeTile(cell, exponent, game));
    }
    const largest = Math.max(...state.cells);
    for (const [cell, tile] of game.isWon(state) ? tiles : [])
      tile.classList.toggle("winning", state.cells[cell] === largest);
    this.#tiles.replaceChildren(...tiles.values());
    return tiles;
  }

  /** @param {Game} game */
  #layOut(game) {
    const { rows, columns } = game.rules;
    const { style } = element("board");
    style.setProperty("--rows", String(rows));
    style.setProperty("--columns", String(columns));
    this.#cells.replaceChildren();
    for (let row = 0; row < rows; row++) {
      const line = this.#cells.insertRow();
      for (let column = 0; column < columns; column++)
        line.insertCell().dataset.square = String(row * game.stride + column);
    }
  }

  /**
   * @param {number} cell
   * @param {number} exponent
   * @param {Game} game
   */
  #makeTile(cell, exponent, game) {
    const side = Math.max(game.rules.rows, game.rules.columns);
    const number = shorten(tileOf(exponent), Math.max(4, 10 - side));
    const name = this.#labels[exponent - 1] || number;
    const tile = document.createElement("div");
    tile.className = "tile";
    tile.textContent = name;
    if (name !== number) tile.appendChild(document.createElement("small")).textContent = number;
    Object.assign(tile.dataset, { cell, tile: tileOf(exponent) });
    // The longest word must fit a line, and all of them about three.
    const letters = Math.max(...name.split(/\s/).map((word) => [...word].length), name.length / 2.5);
    for (const [key, value] of Object.entries({ row: game.rowOf(cell), column: game.columnOf(cell), letters })) {
      tile.style.setProperty(`--${key}`, String(value));
    }
    return tile;
  }
}

/**
 * Writes a tile that has too many digits as players do: 131k, 2M.
 * @param {number} tile
 * @param {number} digits
 */
export function shorten(tile, digits) {
  if (tile < 10 ** digits) return String(tile);
  const thousands = Math.floor(Math.log10(tile) / 3);
  return Math.floor(tile / 1000 ** thousands) + " kMG"[thousands];
}

/**
 * Makes the new tile grow and the merged ones swell.
 * @param {Map<number, HTMLElement>} tiles
 * @param {Turn} turn
 */
function pop(tiles, { before, destinations, spawn }) {
  const timing = { duration: POP_MS, easing: "ease-out" };
  if (spawn) tiles.get(spawn.cell)?.animate({ scale: [0.3, 1], opacity: [0, 1] }, timing);
  const arrivals = destinations.filter((_, from) => before[from] !== 0);
  for (const [i, cell] of arrivals.entries()) {
    if (arrivals.indexOf(cell) < i) tiles.get(cell)?.animate({ scale: [1, 1.14, 1] }, timing);
  }
}
