// Depth "auto". This file mirrors agent/search/auto.go, and a test holds the two to the same values.

/** @import { Position } from "./board.js" */
/** @import { Search } from "./search.js" */
import { largestTile } from "./board.js";
import { best } from "./search.js";

const { fround } = Math;

/** The risk above which a search of 1, 2 and 3 plies is followed by a deeper one. */
const DEEPEN_ABOVE = [0.0001, 0.0005, 0.003].map(fround);

/** With no goal ahead, the third and the fourth ply also need a doubt, and few empty cells. */
const DOUBT_ABOVE = fround(0.0004);
const EMPTY_UP_TO = [5, 3];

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
  const empty = search.engine.countEmpty(position.cells);
  if (!logistic) {
    const limits = thorough ? CROWDED_IF_THOROUGH : CROWDED;
    search.rate(position, 2 + limits.filter((limit) => empty <= limit).length, 1, worths);
    return;
  }
  const span = fround(high - low);
  const { goal } = search.objective;
  const endless = goal === Infinity || largestTile(position.cells) >= goal;
  const shallower = new Float32Array(worths.length);
  for (const [i, limit] of DEEPEN_ABOVE.entries()) {
    const risk = fround(fround(high - worths[best(worths)]) / span);
    if (risk <= limit) return;
    if (i > 0 && endless) {
      if (empty > EMPTY_UP_TO[i - 1] || fround(doubtOf(worths, shallower) / span) <= DOUBT_ABOVE) return;
    }
    shallower.set(worths);
    search.rate(position, i + 2, 1, worths);
  }
}

/**
 * Tells what another ply may gain: how far the last one moved the best move's lead over the next best, less half of that lead.
 * @param {Float32Array} worths
 * @param {Float32Array} shallower
 */
function doubtOf(worths, shallower) {
  const first = best(worths);
  const next = best(worths.map((worth, move) => (move === first ? -Infinity : worth)));
  const lead = fround(worths[first] - worths[next]);
  return fround(Math.abs(fround(lead - fround(shallower[first] - shallower[next]))) - fround(lead / 2));
}
