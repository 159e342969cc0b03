// The `expectimax` baseline, with its usual settings: a hand-made value function for any size.
// docs/baselines.md defines it, and a test holds it to the values of agent/heuristic.

/** @import { Rules } from "../api.js" */
/** @import { Model } from "./model.js" */
import { strideOf } from "./board.js";
import { Objective } from "./objective.js";

const EMPTY = 8;
const PAIRS = 8;
const LOSS = 1e4;

/**
 * @param {Rules} rules
 * @returns {Model}
 */
export function baselineModel(rules) {
  const { rows, columns } = rules;
  const stride = strideOf(rules);
  const potential = { smoothness: 0, monotonicity: 0, empty: 0, corner: 0 };
  const terms = [{ score: 0, survival: 0, milestone: 0, loss_penalty: LOSS, discount: 1, potential }];
  const spec = { kind: "score", goal: 0, phases: {}, terms, output: { logistic: false, low: 0, high: 0 } };
  /** @param {Uint8Array} cells */
  function network(cells) {
    let sum = 0; // of small halves, so it is exact in float32
    for (let row = 0; row < rows; row++) sum += weighLine(cells, row * stride, 1, columns);
    for (let column = 0; column < columns; column++) sum += weighLine(cells, column, stride, rows);
    return sum;
  }
  const objective = new Objective(spec, rules);
  return { kind: "expectimax", dtype: "f32", rules, objective, network, largestTile: Infinity };
}

/**
 * Pays for a line's empty cells and open merges, and charges for its tiles' heights and their disorder.
 * @param {Uint8Array} cells
 * @param {number} first
 * @param {number} step
 * @param {number} length
 */
function weighLine(cells, first, step, length) {
  let bulk = 0;
  let empty = 0;
  let pairs = 0;
  let rise = 0;
  let fall = 0;
  let lastTile = 0;
  let before = cells[first] * cells[first];
  for (let i = 0, cell = first; i < length; i++, cell += step) {
    const height = cells[cell] * cells[cell];
    if (height > before) rise += height - before;
    else fall += before - height;
    before = height;
    if (height === 0) empty++;
    else {
      if (height === lastTile) pairs++;
      lastTile = height;
      bulk += height;
    }
  }
  // Each cell lies in two lines.
  return (EMPTY * empty - bulk) / 2 + PAIRS * pairs - Math.min(rise, fall);
}
