// The features of a board that reward shaping weighs. All work on exponents.

/** @import { Rules } from "../api.js" */
import { strideOf } from "./board.js";

const { fround } = Math;

/** @typedef {{smoothness: number, monotonicity: number, empty: number, corner: number}} Potential */

/**
 * @param {Potential} weights
 * @param {Uint8Array} cells
 * @param {Rules} rules
 */
export function potentialOf(weights, cells, rules) {
  const { rows, columns } = rules;
  const stride = strideOf(rules);
  const sums = { smoothness: 0, monotonicity: 0 };
  for (let row = 0; row < rows; row++) measureLine(cells, row * stride, 1, columns, sums);
  for (let column = 0; column < columns; column++) measureLine(cells, column, stride, rows, sums);
  let empty = rows * columns;
  let largest = 0;
  for (const exponent of cells) {
    if (exponent !== 0) empty--;
    largest = Math.max(largest, exponent);
  }
  const right = columns - 1;
  const bottom = (rows - 1) * stride;
  const cornered = largest === Math.max(cells[0], cells[right], cells[bottom], cells[bottom + right]);

  const lines = fround(fround(weights.smoothness * sums.smoothness) + fround(weights.monotonicity * sums.monotonicity));
  return fround(fround(lines + fround(weights.empty * empty)) + (cornered ? weights.corner : 0));
}

/**
 * @param {Uint8Array} cells
 * @param {number} first
 * @param {number} step
 * @param {number} length
 * @param {{smoothness: number, monotonicity: number}} sums
 */
function measureLine(cells, first, step, length, sums) {
  let rise = 0;
  let fall = 0;
  for (let i = 1; i < length; i++) {
    const before = cells[first + (i - 1) * step];
    const here = cells[first + i * step];
    rise += Math.max(here - before, 0);
    fall += Math.max(before - here, 0);
    if (here !== 0 && before !== 0) sums.smoothness -= Math.abs(here - before);
  }
  sums.monotonicity -= Math.min(rise, fall);
}
