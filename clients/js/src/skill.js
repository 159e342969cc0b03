// Weaker play, with the choices of agent/skill.go.

/** @import * as api from "../api.js" */
/** @import { Size } from "./board.js" */
import { exponentOf, MOVES, strideOf } from "./board.js";
import { isWhole, show } from "./errors.js";
import { best } from "./search.js";

/** For each skill from 1, the share of moves that are chosen at a glance. */
const EPSILON = [0.776, 0.61, 0.54, 0.483, 0.438, 0.392, 0.341, 0.283, 0.201, 0];
export const MAX_SKILL = EPSILON.length;
/** The order in which moves of equal appeal are preferred: left, up, right, down. */
const HABIT = [3, 0, 1, 2];
/** Go's rng.Choices. */
const PURPOSE = 5n;

/** @param {unknown} given a form's control gives a number as text */
export function readSkill(given) {
  const skill = typeof given === "string" ? Number(given) : given;
  if (isWhole(skill, 1, MAX_SKILL)) return skill;
  throw new RangeError(`skill is ${show(given)}: it must be a whole number from 1 to ${MAX_SKILL}`);
}

/** @param {unknown} seed */
export function readSeed(seed) {
  if (isWhole(seed, 0, Number.MAX_SAFE_INTEGER)) return seed;
  if (typeof seed === "bigint" && seed === BigInt.asUintN(64, seed)) return seed;
  throw new RangeError(`seed is ${show(seed)}: it must be a whole number from 0, or a BigInt of up to 64 bits`);
}

/** @type {typeof api.chooseMove} */
export function chooseMove(advice, { skill, seed = 1, rows = 4, columns = 4 }) {
  const outcomes = MOVES.map((move) => advice.moves[move]);
  const worths = Float32Array.from(outcomes, (outcome) => outcome?.value ?? -Infinity);
  const after = outcomes.map((outcome) => Uint8Array.from(outcome?.after ?? [], exponentOf));
  const points = outcomes.map((outcome) => outcome?.reward ?? 0);
  misjudge(worths, { after, points }, { rows, columns }, readSkill(skill), readSeed(seed));
  return advice.move && MOVES[best(worths)];
}

/**
 * On a move at a glance, exchanges the worth of the best move with that of the most tempting one.
 * @param {Float32Array} worths
 * @param {{after: Uint8Array[], points: ArrayLike<number>}} position
 * @param {Size} size
 * @param {number} skill
 * @param {number | bigint} seed
 */
export function misjudge(worths, { after, points }, size, skill, seed) {
  if (skill === MAX_SKILL) return;
  const legal = [...worths.keys()].filter((move) => worths[move] > -Infinity);
  if (legal.length < 2 || draw(BigInt(seed), after[legal[0]]) >= EPSILON[skill - 1]) return;
  const appeal = (/** @type {number} */ move) => points[move] + cornered(after[move], size) / 2;
  const [tempting] = HABIT.filter((move) => legal.includes(move)).sort((a, b) => appeal(b) - appeal(a));
  const right = best(worths);
  [worths[right], worths[tempting]] = [worths[tempting], worths[right]];
}

/**
 * Returns the largest tile if it is in a corner, and otherwise 0.
 * @param {Uint8Array} cells
 * @param {Size} size
 */
function cornered(cells, size) {
  const largest = Math.max(...cells);
  const [right, bottom] = [size.columns - 1, (size.rows - 1) * strideOf(size)];
  return [0, right, bottom, bottom + right].some((cell) => cells[cell] === largest) ? 2 ** largest : 0;
}

/**
 * Returns a number from 0 up to 1 that depends only on a seed and a board.
 * @param {bigint} seed
 * @param {Uint8Array} cells
 */
function draw(seed, cells) {
  let key = 0;
  for (const exponent of cells) key = (Math.imul(key, 31) + exponent) >>> 0;
  return Number(splitMix(splitMix(splitMix(seed) ^ PURPOSE) ^ BigInt(key)) >> 11n) / 2 ** 53;
}

/** @param {bigint} state */
function splitMix(state) {
  let z = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}
