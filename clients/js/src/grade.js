// Grades a move, with the numbers and the arithmetic of internal/review. docs/coach.md gives the reasons.

/** @import * as api from "../api.js" */
/** @import { Advice, GradedMove, Move, Unit } from "../api.js" */
import { MOVES } from "./board.js";
import { show } from "./errors.js";

export const GRADES = Object.freeze(/** @type {const} */ (["best", "good", "inaccuracy", "mistake", "blunder"]));

/** The regrets from which a move has each poor grade. */
export const INACCURACY = 0.25;
export const MISTAKE = 0.4;
const BLUNDER = 0.6;
/** What a lost game costs the `expectimax` baseline. */
const BASELINE_LOSS = 1e4;
/** A judge's own error is about these shares of the scale. That of a risk grows with the risk. */
const DOUBT = { risk: 0.5, points: 0.05, value: 0.01 };

/**
 * It puts a judge's values on the one scale of regret.
 * @typedef {object} Yardstick
 * @property {Unit} kind how the values behave, which under reward shaping is not what they may be called
 * @property {number} lost the value of a lost game
 * @property {number} safe that of a game without risk
 * @property {number} perTile the least scale of a score, for each unit of the sum of the tiles
 */

/** @type {Record<Unit, Yardstick>} */
export const YARDSTICKS = {
  risk: { kind: "risk", lost: -1, safe: 0, perTile: 0 },
  points: { kind: "points", lost: 0, safe: 0, perTile: 1 },
  value: { kind: "value", lost: -BASELINE_LOSS, safe: 0, perTile: 0 },
};

/**
 * Returns the depth at which moves are graded unless the caller gives one.
 * @param {Unit} kind that of the judge's yardstick
 * @param {{rows: number, columns: number}} size
 */
export function gradingDepth(kind, { rows, columns }) {
  if (kind !== "value" || rows * columns > 16) return 2;
  return rows * columns > 9 ? 3 : 4;
}

/** @type {typeof api.gradeMove} */
export function gradeMove(advice, played, unit, hints = []) {
  if (typeof unit !== "string" || !Object.hasOwn(YARDSTICKS, unit)) {
    throw new RangeError(`${show(unit)} is not a unit: they are ${Object.keys(YARDSTICKS).join(", ")}`);
  }
  const gradeOf = (/** @type {Advice} */ opinion) => gradeBy({ ...opinion, unit }, played, YARDSTICKS[unit]);
  const move = gradeOf(advice);
  return (move.regret >= INACCURACY && hints.map(gradeOf).find(({ regret }) => regret === 0)) || move;
}

/**
 * @param {Advice} advice
 * @param {Move} played
 * @param {Yardstick} yardstick
 * @returns {GradedMove}
 */
export function gradeBy({ moves, by = "", unit }, played, yardstick) {
  if (!MOVES.includes(played)) throw new RangeError(`${show(played)} is not a move: they are ${MOVES.join(", ")}`);
  const outcome = moves[played];
  if (!outcome) throw new RangeError(`${played} changes nothing on that board`);
  // Values that came as JSON are the shortest decimals of their float32s.
  const values = MOVES.map((move) => Math.fround(moves[move]?.value ?? -Infinity));
  const value = Math.fround(outcome.value);
  const bestValue = Math.max(...values);
  const tileSum = outcome.after.reduce((sum, tile) => sum + tile, 0);
  const stakes = stakesAt(yardstick, bestValue, tileSum);
  const regret = regretOf(bestValue - value, stakes);
  const worstRegret = regretOf(bestValue - Math.min(...values.filter(Number.isFinite)), stakes);
  return {
    played,
    best: value === bestValue ? played : MOVES[values.indexOf(bestValue)],
    regret,
    grade: regret === 0 ? "best" : GRADES[1 + [INACCURACY, MISTAKE, BLUNDER].filter((from) => regret >= from).length],
    judge: by,
    unit,
    cost: bestValue - value,
    value,
    bestValue,
    ...stakes,
    reward: outcome.reward,
    worstRegret,
    mattered: worstRegret >= INACCURACY,
  };
}

/**
 * Returns what can be lost on a board. The scale has a floor, since in a game that is all but over any gap would be
 * most of what is left.
 * @param {Yardstick} yardstick
 * @param {number} best
 * @param {number} tileSum
 */
function stakesAt({ kind, lost, safe, perTile }, best, tileSum) {
  const [left, span] = [Math.abs(best - lost), safe - lost];
  if (kind === "risk")
    return { scale: Math.max(left, span / 4), doubt: (DOUBT.risk * Math.max(0, safe - best)) / span };
  const least = kind === "points" ? Math.max(perTile * tileSum, 1) : BASELINE_LOSS / 4;
  return { scale: Math.max(left, least), doubt: DOUBT[kind] };
}

/**
 * Returns the fourth root of the share of the scale that a cost is, with doubtful costs shrunk.
 * @param {number} cost
 * @param {{scale: number, doubt: number}} stakes
 */
export function regretOf(cost, { scale, doubt }) {
  if (cost <= 0) return 0;
  const share = Math.min(1, cost / scale);
  return Math.sqrt(Math.sqrt((share * share * (1 + doubt)) / (share + doubt)));
}
