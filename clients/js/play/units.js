// How an agent's values are shown.

/** @import { Unit } from "../api.js" */
import { formatCount } from "./dom.js";

/** @type {Record<Unit, {name: string, meaning: string, format: (value: number) => string}>} */
export const UNITS = {
  risk: {
    name: "Risk",
    meaning: "The estimated risk of losing soon after each move. Lower is better.",
    format: formatRisk,
  },
  points: {
    name: "Points to come",
    meaning: "The points that the agent expects from each move on. Higher is better.",
    format: (value) => formatCount(Math.round(value)),
  },
  value: {
    name: "Worth",
    meaning: "What each move is worth to the agent. Higher is better.",
    format: (value) =>
      value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 100 ? 5 : Math.abs(value) < 1e4 ? 1 : 0 }),
  },
};

/** @param {number} value minus the risk */
function formatRisk(value) {
  const percent = -100 * value;
  if (percent < 0.0001) return "<0.0001%";
  return `${percent < 0.1 ? percent.toFixed(4) : percent.toPrecision(3)}%`;
}
