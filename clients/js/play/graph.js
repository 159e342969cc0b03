// The review's graph: the value of each move that was played, with the poor moves and the worst luck marked.

/** @import { GradedMove, Unit } from "../api.js" */
/** @import { Review } from "./reviewer.js" */
import { element, setText } from "./dom.js";
import { isPoor } from "./reviewer.js";
import { UNITS } from "./units.js";

/** The graph is so many units wide and high. A longer game shows the worst of each stretch of moves. */
const SIZE = 300;
const MAX_MARKS = 80;
/** Risks are drawn on a logarithmic scale, from 0.1% up. */
const RISK_DECADES = 3;

/** @param {Review} review */
export function drawGraph({ line, moves, summary }) {
  // The judge, and so the unit, can change within a game.
  const units = new Set(moves.map(({ unit }) => unit));
  const scales = new Map([...units].map((unit) => [unit, scaleOf(unit, moves)]));
  const heightOf = (/** @type {{unit: Unit, value: number}} */ { unit, value }) =>
    scales.get(unit)?.heightOf(value) ?? 0;
  const stretch = Math.ceil(line.length / SIZE);
  const points = [];
  for (let first = 0; first < moves.length; first += stretch) {
    const worst = moves.slice(first, first + stretch).reduce((a, b) => (b.value < a.value ? b : a));
    for (const place of [first, Math.min(first + stretch, moves.length)]) {
      points.push(`${(SIZE * place) / line.length},${SIZE * (1 - heightOf(worst))}`);
    }
  }
  const end = (SIZE * moves.length) / (line.length || 1);
  element("graph-area").setAttribute("points", `0,${SIZE} ${points.join(" ")} ${end},${SIZE}`);
  setText("graph-top", [...scales.values()].map(({ top }) => top).join(" · "));
  setText("graph-bottom", [...scales.values()].map(({ bottom }) => bottom).join(" · "));

  /**
   * @param {number} index
   * @param {string} kind
   * @param {number} value
   */
  const mark = (index, kind, value) => {
    const dot = Object.assign(document.createElement("span"), { className: `mark ${kind}` });
    dot.style.setProperty("--x", String((index + 0.5) / line.length));
    dot.style.setProperty("--y", String(heightOf({ unit: moves[index].unit, value })));
    return dot;
  };
  // The gravest are drawn last, and so on top.
  const poor = [...moves.entries()].filter(([, move]) => isPoor(move));
  poor.sort(([, a], [, b]) => a.regret - b.regret);
  const unlucky = summary?.turningPoints.filter(({ kind }) => kind === "luck") ?? [];
  element("graph-marks").replaceChildren(
    ...unlucky.map(({ index, cost }) => mark(index, "luck", moves[index].value - cost)),
    ...poor.slice(-MAX_MARKS).map(([index, { grade, value }]) => mark(index, grade, value)),
  );
}

/**
 * Returns the height of a value, from 0 to 1, and the words for the two ends.
 * @param {Unit} unit
 * @param {GradedMove[]} moves
 * @returns {{heightOf: (value: number) => number, top: string, bottom: string}}
 */
function scaleOf(unit, moves) {
  const clamp = (/** @type {number} */ height) => Math.max(0, Math.min(1, height || 0));
  if (unit === "risk") {
    return { heightOf: (value) => clamp(1 + Math.log10(-value) / RISK_DECADES), top: "Risk 100%", bottom: "0.1%" };
  }
  const values = moves.filter((move) => move.unit === unit).map(({ value }) => value);
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), 0);
  const { name, format } = UNITS[unit];
  return {
    heightOf: (value) => clamp((value - low) / (high - low)),
    top: `${name} ${format(high)}`,
    bottom: format(low),
  };
}
