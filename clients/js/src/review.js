// Sums up a game's graded moves. This file mirrors internal/review/analysis.go.

/** @import * as api from "../api.js" */
/** @import { GradedMove, TurningPoint } from "../api.js" */
import { INACCURACY, MISTAKE, regretOf, YARDSTICKS } from "./grade.js";

/** How many times what was lost counts in the accuracy. */
const LOSS_WEIGHT = 4;
const MAX_TURNING_POINTS = 5;
/** The last moves of a game, among which its end is explained. */
const ENDING = 30;

/** @type {typeof api.reviewGame} */
export function reviewGame(moves, _unit, { over = false } = {}) {
  const luck = moves.map((move, i) => move.luck ?? estimatedLuck(move, moves[i + 1], over));
  const counts = { best: 0, good: 0, inaccuracy: 0, mistake: 0, blunder: 0 };
  let [lost, atStake] = [0, 0];
  /** @type {TurningPoint[]} */
  const setbacks = [];
  for (const [index, move] of moves.entries()) {
    /** @type {(kind: TurningPoint["kind"], cost: number) => TurningPoint} */
    const setback = (kind, cost) => ({ index, kind, cost, share: cost / move.scale, regret: regretOf(cost, move) });
    counts[move.grade]++;
    if (move.mattered) atStake += move.worstRegret * move.worstRegret;
    if (move.regret >= INACCURACY) {
      lost += move.regret * move.regret;
      setbacks.push(setback("mistake", move.cost));
    }
    if (luck[index] < 0) setbacks.push(setback("luck", -luck[index]));
  }
  setbacks.sort((a, b) => b.regret - a.regret);
  const ending = over ? setbacks.filter(({ index }) => index >= moves.length - ENDING) : [];
  const cause = ending.find(
    ({ kind, regret, index }) => kind === "mistake" && regret >= MISTAKE && !recovered(moves.slice(index)),
  );
  const turningPoints = setbacks
    .filter(({ regret }) => regret >= MISTAKE)
    .slice(0, MAX_TURNING_POINTS)
    .sort((a, b) => a.index - b.index);
  return {
    accuracy: lost === 0 ? 1 : (atStake - lost) / (atStake - lost + LOSS_WEIGHT * lost),
    counts,
    luck,
    turningPoints,
    cause: cause ?? ending.find(({ kind }) => kind === "luck") ?? null,
  };
}

/**
 * Tells whether the game was later about as well off as before the first of some moves.
 * A game that gets to another judge has made a larger tile, and so has recovered.
 * @param {GradedMove[]} moves
 */
function recovered(moves) {
  const [first] = moves;
  let level = first.bestValue;
  return moves.slice(1).some(({ judge, bestValue }, i) => {
    if (first.unit === "points") level -= moves[i].reward;
    return judge !== first.judge || regretOf(level - bestValue, first) < INACCURACY;
  });
}

/**
 * Tells the luck of a move that was graded without its new tile from the next move, where the two are sure to compare.
 * @param {GradedMove} move
 * @param {GradedMove | undefined} next
 * @param {boolean} over
 */
function estimatedLuck({ judge, unit, value, reward }, next, over) {
  const won = unit === "risk" && value === 0;
  const compares = next ? next.judge === judge && next.unit === unit && unit !== "value" : over;
  if (won || !compares) return 0;
  return (next?.bestValue ?? YARDSTICKS[unit].lost) + (unit === "points" ? reward : 0) - value;
}
