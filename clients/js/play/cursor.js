// The board as a grid to pick cells from, in the editor and in a followed game.

/** @import { Game } from "./game.js" */
import { element } from "./dom.js";

/** The rows and the columns that each move goes by. */
const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/**
 * Returns the cell beside another, or that cell itself at the edge.
 * @param {Game} game
 * @param {number} cell
 * @param {number} move
 */
export function neighbourOf(game, cell, move) {
  const [row, column] = [game.rowOf(cell) + STEPS[move][0], game.columnOf(cell) + STEPS[move][1]];
  return game.cells.find((other) => game.rowOf(other) === row && game.columnOf(other) === column) ?? cell;
}

/** @param {(cell: number) => void} onTap */
export function watchCells(onTap) {
  element("cells").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLTableCellElement) onTap(Number(target.dataset.square));
  });
}

/**
 * Marks a cell. The focus stays with the mark, so that screen readers say where it is.
 * @param {number | null} cursor null if no cell is to be picked
 */
export function drawCursor(cursor) {
  const grid = element("cells");
  const focused = grid.contains(document.activeElement) || document.activeElement === document.body;
  grid.role = cursor === null ? null : "grid";
  for (const square of grid.querySelectorAll("td")) {
    const marked = square.dataset.square === String(cursor);
    if (marked === square.classList.contains("cursor")) continue;
    square.classList.toggle("cursor", marked);
    if (marked) square.tabIndex = 0;
    else square.removeAttribute("tabindex");
    if (marked && focused) square.focus({ preventScroll: true });
  }
}

/**
 * Whether a key was pressed with the focus on no control, which would have its own use for Enter and the space bar.
 * @param {KeyboardEvent} event
 */
export function isForBoard({ target }) {
  return !(target instanceof Element && target.matches("button, summary, input"));
}

export function focusBoard() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  element("cells").querySelector("td[tabindex]")?.closest("td")?.focus({ preventScroll: true });
}
