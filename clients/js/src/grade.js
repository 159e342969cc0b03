// Grades moves and sums up games, with the arithmetic of eval/grade.go. docs/coach.md gives the reasons.

/** @import * as api from "../api.js" */
/** @import { Grade, GradedMove, TurningPoint, Unit } from "../api.js" */
import { MOVES } from "./board.js";
import { show } from "./errors.js";

export const GRADES = Object.freeze(/** @type {const} */ (["best", "good", "inaccuracy", "mistake", "blunder"]));

/** The shares of a move's scale from which its cost is an inaccuracy, a mistake and a blunder. */
const LIMITS = { risk: [0.005, 0.03, 0.15], points: [0.02, 0.06, 0.2], value: [0.01, 0.04, 0.15] };
/** A move that multiplies the odds of losing by less than this ties with the best. */
const NEAR_TIE = 1.5;
/** What a lost game costs the `expectimax` baseline. */
const BASELINE_LOSS = 1e4;
/** How many moves one of each grade counts as in the accuracy. */
const WEIGHT = { best: 1, good: 1, inaccuracy: 3, mistake: 10, blunder: 30 };
const MAX_TURNING_POINTS = 5;
/** The last moves of a game, among which its end is explained. */
const ENDING = 30;

/**
 * Returns the depth at which moves are graded unless the caller gives one.
 * @param {Unit} unit
 * @param {{rows: number, columns: number}} size
 */
export function gradingDepth(unit, { rows, columns }) {
  if (unit !== "value" || rows * columns > 16) return 2;
  return rows * columns > 9 ? 3 : 4;
}

/** @type {typeof api.gradeMove} */
export function gradeMove(advice, played, unit) {
  checkUnit(unit);
  if (!MOVES.includes(played)) throw new RangeError(`${show(played)} is not a move: they are ${MOVES.join(", ")}`);
  const outcome = advice.moves[played];
  if (!outcome) throw new RangeError(`${played} changes nothing on that board`);
  // Values that came as JSON are the shortest decimals of their float32s.
  const values = MOVES.map((move) => Math.fround(advice.moves[move]?.value ?? -Infinity));
  const value = Math.fround(outcome.value);
  const bestValue = Math.max(...values);
  const worstValue = Math.min(...values.filter(Number.isFinite));
  const tileSum = outcome.after.reduce((sum, tile) => sum + tile, 0);
  const scale = { risk: 1, points: Math.max(bestValue, tileSum), value: Math.max(bestValue, BASELINE_LOSS) }[unit];
  return {
    played,
    best: value === bestValue ? played : MOVES[values.indexOf(bestValue)],
    cost: bestValue - value,
    grade: gradeOf(unit, value, bestValue, scale),
    value,
    bestValue,
    reward: outcome.reward,
    scale,
    mattered: WEIGHT[gradeOf(unit, worstValue, bestValue, scale)] > 1,
  };
}

/**
 * @param {Unit} unit
 * @param {number} value
 * @param {number} best
 * @param {number} scale
 * @returns {Grade}
 */
function gradeOf(unit, value, best, scale) {
  if (value === best) return "best";
  if (unit === "risk" && -value * (1 + best) < NEAR_TIE * -best * (1 + value)) return "good";
  return GRADES[1 + LIMITS[unit].filter((limit) => (best - value) / scale >= limit).length];
}

/** @type {typeof api.reviewGame} */
export function reviewGame(moves, unit, { over = false } = {}) {
  checkUnit(unit);
  const luck = moves.map((move, i) => luckOf(unit, move, moves[i + 1], over));
  const counts = { best: 0, good: 0, inaccuracy: 0, mistake: 0, blunder: 0 };
  let weight = 0;
  let mattered = 0;
  /** @type {TurningPoint[]} */
  const setbacks = [];
  for (const [i, move] of moves.entries()) {
    counts[move.grade]++;
    if (move.mattered) {
      mattered++;
      weight += WEIGHT[move.grade];
    }
    if (WEIGHT[move.grade] > 1) setbacks.push(setback(i, "mistake", move.cost, move.scale));
    if (luck[i] < 0) setbacks.push(setback(i, "luck", -luck[i], move.scale));
  }
  setbacks.sort((a, b) => b.share - a.share);
  const grave = LIMITS[unit][1];
  const ending = over ? setbacks.filter(({ index }) => index >= moves.length - ENDING) : [];
  const cause = ending.find(
    ({ kind, share, index }) => kind === "mistake" && share >= grave && !recovered(unit, moves.slice(index)),
  );
  const turningPoints = setbacks
    .filter(({ share }) => share >= grave)
    .slice(0, MAX_TURNING_POINTS)
    .sort((a, b) => a.index - b.index);
  return {
    accuracy: mattered === 0 ? 1 : mattered / weight,
    counts,
    luck,
    turningPoints,
    cause: cause ?? ending.find(({ kind }) => kind === "luck") ?? null,
  };
}

/**
 * @param {number} index
 * @param {TurningPoint["kind"]} kind
 * @param {number} cost
 * @param {number} scale
 * @returns {TurningPoint}
 */
function setback(index, kind, cost, scale) {
  return { index, kind, cost, share: cost / scale };
}

/**
 * Tells whether the game was later about as well off as before the first of some moves.
 * @param {Unit} unit
 * @param {GradedMove[]} moves
 */
function recovered(unit, moves) {
  let level = moves[0].bestValue - LIMITS[unit][0] * moves[0].scale;
  for (let i = 1; i < moves.length; i++) {
    if (unit === "points") level -= moves[i - 1].reward;
    if (moves[i].bestValue >= level) return true;
  }
  return false;
}

/**
 * Returns what the new tile after a move added to its value.
 * @param {Unit} unit
 * @param {GradedMove} move
 * @param {GradedMove | undefined} next
 * @param {boolean} over
 */
function luckOf(unit, { value, reward }, next, over) {
  const won = unit === "risk" && value === 0;
  if (won || (!next && !over)) return 0;
  const reached = next?.bestValue ?? { risk: -1, points: 0, value: -BASELINE_LOSS }[unit];
  return (unit === "points" ? reached + reward : reached) - value;
}

/** @param {unknown} unit */
function checkUnit(unit) {
  if (typeof unit !== "string" || !Object.hasOwn(LIMITS, unit)) {
    throw new RangeError(`${show(unit)} is not a unit: they are ${Object.keys(LIMITS).join(", ")}`);
  }
}
