// Depth "auto". This file mirrors agent/search/auto.go, and a test holds the two to the same values.

/** @import { Position } from "./board.js" */
/** @import { Search } from "./search.js" */
import { best } from "./search.js";

const { fround } = Math;

/** The risk above which a search of 1, 2 and 3 plies is followed by a deeper one. */
const DEEPEN_ABOVE = [0.0001, 0.0005, 0.003].map(fround);

/** A score model sees no risk, so it searches a third ply, and a fourth, up to these numbers of empty cells. */
const CROWDED = [2];
const CROWDED_IF_THOROUGH = [3, 1];

/** The tile from which a thorough search on 4x4 halves the large tiles, unless the model names one. */
export const AUTO_DOWNGRADE = 32768;

/**
 * Refines the one-ply worths of a position for as long as it looks risky.
 * @param {Search} search
 * @param {Position} position
 * @param {Float32Array} worths
 * @param {boolean} thorough
 */
export function deepen(search, position, worths, thorough) {
  const { legal } = position;
  if ((legal & (legal - 1)) === 0) return; // there is no choice
  const { logistic, low, high } = search.objective.output;
  if (!logistic) {
    const empty = search.engine.countEmpty(position.cells);
    const limits = thorough ? CROWDED_IF_THOROUGH : CROWDED;
    search.rate(position, 2 + limits.filter((limit) => empty <= limit).length, 1, worths);
    return;
  }
  for (const [i, limit] of DEEPEN_ABOVE.entries()) {
    const risk = fround(fround(high - worths[best(worths)]) / fround(high - low));
    if (risk <= limit) return;
    search.rate(position, i + 2, 1, worths);
  }
}
