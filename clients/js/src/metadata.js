// Completes a model's metadata, and applies the rules of the format that playing alone would not need.
// internal/format/model/testdata/verdicts.json holds this client and the Go program to the same verdicts.

/** @import { Rules } from "../api.js" */
import { exponentOf } from "./board.js";
import { checkMetadata, show } from "./errors.js";

const { fround, max } = Math;
const REWARDS = ["score", "survival", "milestone", "loss_penalty"];
const FEATURES = ["smoothness", "monotonicity", "empty", "corner"];
const WIDTH_STEP = 16;
const MAX_NEURAL_WEIGHTS = 1e6;

/** @typedef {Record<string, unknown>} Member */

/**
 * Parses a member of the metadata. A key that is null counts as absent.
 * @param {string} text
 * @returns {Member}
 */
export function parseJSON(text) {
  const parsed = JSON.parse(text, (_, value) => {
    checkMetadata(!Array.isArray(value) || !value.includes(undefined), "a list holds null");
    return value ?? undefined;
  });
  return Object(parsed);
}

/**
 * Returns an objective with every key that may be left out.
 * @param {Member} spec
 * @param {Rules} rules
 * @returns {Member}
 */
export function completeObjective(spec, rules) {
  const { kind, goal = 0 } = spec;
  checkMetadata(goal !== 2 && goal !== 4, `the objective's goal is ${goal}: it must be 0 or a tile from 8`);
  checkPhases(spec.phases);
  if (!Array.isArray(spec.terms)) return { ...spec, goal };
  const terms = spec.terms.map((stored) => ({
    rewards: readAmounts(stored, REWARDS),
    potential: readAmounts(Object(stored).potential, FEATURES),
    discount: Object(stored).discount,
  }));
  if (kind === "risk") {
    const paid = terms.some(({ rewards }) => rewards.score > 0 || rewards.survival > 0);
    checkMetadata(!paid, "risk is bounded, so it cannot pay for score or survival");
    const penalised = terms.some(({ rewards }) => rewards.loss_penalty > 0);
    checkMetadata(penalised, "risk needs a loss_penalty above 0");
  }
  const output = kind === "risk" ? riskOutput(terms, rules) : { logistic: false, low: 0, high: 0 };
  checkOutput(spec.output, output);
  return { ...spec, goal, output, terms: terms.map(({ rewards, ...rest }) => ({ ...rewards, ...rest })) };
}

/**
 * Checks what both kinds of network have in common, and the size of a neural net.
 * @param {string} kind
 * @param {Member} description
 */
export function checkNetwork(kind, { symmetric = false, radix, tuples, stages, inputs, hidden, scale }) {
  checkMetadata(typeof symmetric === "boolean", `symmetric is ${show(symmetric)}, not true or false`);
  const lists = listOf(kind === "neural" ? inputs : tuples).map(listOf);
  for (const [i, cells] of lists.entries()) {
    checkMetadata(new Set(cells).size === cells.length, `tuple ${i + 1} has a cell twice`);
  }
  if (kind !== "neural") return checkPhases(stages);

  checkMetadata(fround(Number(scale)) < Infinity, `the scale is ${show(scale)}: it must be a number above 0`);
  const widths = listOf(hidden).map(Number);
  const stepped = widths.every((width) => width % WIDTH_STEP === 0);
  checkMetadata(stepped, `a layer's width must be a multiple of ${WIDTH_STEP}`);
  const rows = lists.reduce((sum, cells) => sum + Number(radix) ** cells.length, 0);
  const weights = [...widths, 1].reduce((sum, width, i) => sum + ((widths[i - 1] ?? rows) + 1) * width, 0);
  checkMetadata(!(weights > MAX_NEURAL_WEIGHTS), `the net has ${weights} weights, and the limit is 1000000`);
}

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {Member}
 */
function objectOf(value, name) {
  checkMetadata(
    typeof (value ?? {}) === "object" && !Array.isArray(value),
    `${name} must be an object, not ${show(value)}`,
  );
  return Object(value);
}

/** @param {unknown} phases */
function checkPhases(phases) {
  const { by, from } = objectOf(phases, "phases and stages");
  for (const start of by === "tile" ? listOf(from) : []) {
    checkMetadata(exponentOf(Number(start)) > 0, `a phase begins at ${show(start)}, which is not a tile`);
  }
}

/**
 * @param {unknown} stored
 * @param {string[]} keys
 */
function readAmounts(stored, keys) {
  /** @type {Record<string, number>} */
  const amounts = {};
  for (const key of keys) {
    const amount = objectOf(stored, "terms and potentials")[key] ?? 0;
    checkMetadata(typeof amount === "number" && amount >= 0, `${key} is ${show(amount)}, not a number from 0 up`);
    amounts[key] = fround(amount);
  }
  return amounts;
}

/**
 * Spans every value that the terms can add up to.
 * @param {{rewards: Record<string, number>, potential: Record<string, number>}[]} terms
 * @param {Rules} rules
 */
function riskOutput(terms, rules) {
  const wide = rules.rows > 4 || rules.columns > 4 || rules.goal > 32768;
  const [rows, columns, top] = wide ? [rules.rows, rules.columns, 30] : [4, 4, 15];
  const roughness = (rows * (columns - 1) + columns * (rows - 1)) * (top - 1);
  const disorder = (rows * ((columns - 1) >> 1) + columns * ((rows - 1) >> 1)) * top;
  let [penalty, milestones, highest, lowest] = [0, 0, 0, 0];
  for (const [phase, { rewards, potential }] of terms.entries()) {
    penalty = max(penalty, rewards.loss_penalty);
    if (phase > 0) milestones = fround(milestones + rewards.milestone);
    highest = max(highest, fround(fround(potential.empty * (rows * columns)) + potential.corner));
    const worst = fround(potential.smoothness * -roughness) + fround(potential.monotonicity * -disorder);
    lowest = Math.min(lowest, fround(worst));
  }
  return { logistic: true, low: fround(-penalty - highest), high: fround(milestones - lowest) };
}

/**
 * @param {unknown} stored
 * @param {{logistic: boolean, low: number, high: number}} want
 */
function checkOutput(stored, want) {
  const { logistic, low, high } = { ...want, ...objectOf(stored, "output") };
  /** @type {(given: unknown, right: number) => boolean} */
  const near = (given, right) =>
    typeof given === "number" && (!want.logistic || Math.abs(given - right) <= 1e-5 * (want.high - want.low));
  checkMetadata(
    logistic === want.logistic && near(low, want.low) && near(high, want.high),
    `the objective's output does not fit its terms, which give logistic ${want.logistic}, low ${want.low} and high ${want.high}`,
  );
}
