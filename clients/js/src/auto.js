// Depth "auto". This file mirrors agent/search/auto.go, and a test holds the two to the same values.

/** @import { Position } from "./board.js" */
/** @import { Search } from "./search.js" */
import { best } from "./search.js";

const { fround } = Math;

/** The risk above which a search of 1, 2 and 3 plies is followed by a deeper one. */
const DEEPEN_ABOVE = [0.001, 0.004, 0.015].map(fround);

/** The number of empty cells up to which a score model, which sees no risk, searches three plies instead of two. */
const CROWDED = 2;

/**
 * Refines the one-ply worths of a position for as long as it looks risky.
 * @param {Search} search
 * @param {Position} position
 * @param {Float32Array} worths
 */
export function deepen(search, position, worths) {
  const { legal } = position;
  if ((legal & (legal - 1)) === 0) return; // there is no choice
  const { logistic, low, high } = search.objective.output;
  if (!logistic) {
    search.rate(position, search.engine.countEmpty(position.cells) <= CROWDED ? 3 : 2, 1, worths);
    return;
  }
  for (const [i, limit] of DEEPEN_ABOVE.entries()) {
    const risk = fround(fround(high - worths[best(worths)]) / fround(high - low));
    if (risk <= limit) return;
    search.rate(position, i + 2, 1, worths);
  }
}
