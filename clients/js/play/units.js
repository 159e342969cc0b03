// How an agent's values are shown.

/** @import { Advice, Unit } from "../api.js" */
import { formatCount } from "./dom.js";

/** @type {Record<Unit, {name: string, meaning: (by: string) => string, format: (value: number) => string}>} */
export const UNITS = {
  risk: {
    name: "Risk",
    meaning: (by) =>
      by === "optimal"
        ? "The true risk of missing the goal after each move, with the best play. Lower is better."
        : `The risk of losing soon after each move, as ${by} estimates it. Lower is better.`,
    format: formatRisk,
  },
  points: {
    name: "Points to come",
    meaning: (by) => `The points that ${by} expects from each move on. Higher is better.`,
    format: (value) => formatCount(Math.round(value)),
  },
  value: {
    name: "Worth",
    meaning: (by) => `What each move is worth to ${by}, on a scale of its own. Higher is better.`,
    format: (value) =>
      value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 100 ? 5 : Math.abs(value) < 1e4 ? 1 : 0 }),
  },
};

/** @param {Advice} advice */
export function meaningOf({ by, unit }) {
  return UNITS[unit].meaning(by);
}

/**
 * Says in a few words who gave a hint, and what its move is worth.
 * @param {Advice} advice
 */
export function describeHint({ move, moves, by, unit }) {
  const [outcome, { name, format }] = [move && moves[move], UNITS[unit]];
  return outcome ? `${name} ${format(outcome.value)}, says ${by}` : "No move is left.";
}

/** @param {number} value minus the risk */
function formatRisk(value) {
  const percent = -100 * value;
  if (percent < 0.0001) return "<0.0001%";
  return `${percent < 0.1 ? percent.toFixed(4) : percent.toPrecision(3)}%`;
}
