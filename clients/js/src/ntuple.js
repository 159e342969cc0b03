/** @import { Rules } from "../api.js" */
/** @import { NetworkReader } from "./kinds.js" */
import { cellCount, contains, exponentOf, LARGEST_EXPONENT, largestTile, symmetries } from "./board.js";
import { checkMetadata, isWhole, show } from "./errors.js";
import { Phases } from "./phases.js";

const { fround } = Math;
const MAX_TUPLES = 256;
const MAX_TUPLE_CELLS = 8;
const MAX_RADIX = LARGEST_EXPONENT + 1;

/**
 * @typedef {object} Part Some tuples that rate a board together.
 * @property {number} first the number of its first tuple
 * @property {number} from the largest tile from which it plays
 * @property {number[][]} tuples
 * @property {number[][]} views
 */

/** @type {NetworkReader} */
export function readNTuple(description, rules, weights) {
  const parts = readParts(description, rules);
  const [before, after] = parts.map((part) => readPart(part, description, rules, weights));
  return after ? (cells) => (largestTile(cells) < parts[1].from ? before(cells) : after(cells)) : before;
}

/**
 * Returns the tuples that begin a game, and then any that play after the goal.
 * @param {Record<string, unknown>} description
 * @param {Rules} rules
 * @returns {Part[]}
 */
export function readParts(description, rules) {
  const tuples = readTuples(description.tuples, rules);
  const views = readViews(description, tuples.length);
  const { goal = 0, first = 0 } = Object(description.after_goal);
  if (goal === 0 && first === 0) return [{ first, from: 0, tuples, views }];
  checkMetadata(exponentOf(goal) > 0, `some tuples play after a goal of ${show(goal)}, which is not a tile`);
  checkMetadata(
    isWhole(first, 1, tuples.length - 1),
    `${show(first)} of the ${tuples.length} tuples play up to the goal: at least one must, and at least one after it`,
  );
  return [
    { first: 0, from: 0, tuples: tuples.slice(0, first), views: views.slice(0, first) },
    { first, from: goal, tuples: tuples.slice(first), views: views.slice(first) },
  ];
}

/**
 * @param {Part} part
 * @param {Record<string, unknown>} description
 * @param {Rules} rules
 * @param {Parameters<NetworkReader>[2]} weights
 * @returns {ReturnType<NetworkReader>}
 */
function readPart({ first, tuples, views }, description, rules, weights) {
  const symbols = views.map(symbolsOf);
  const stages = new Phases(description.stages);
  const images = symmetries(rules).slice(0, description.symmetric ? undefined : 1);

  // Each board is read once through each distinct view, into a row of digits.
  const distinct = [...new Map(symbols.map((view) => [view.join(), view])).values()];
  const cellsInRow = cellCount(rules);
  const digits = new Uint8Array(distinct.length * cellsInRow);
  const rowOf = symbols.map((view) => cellsInRow * distinct.findIndex((other) => other.join() === view.join()));
  const radixOf = symbols.map((view) => view[LARGEST_EXPONENT] + 1);

  // A feature is a tuple in one of its images. Its cells are listed from the highest digit.
  const features = tuples.flatMap((tuple, t) =>
    images.map((image) => tuple.map((cell) => rowOf[t] + image[cell]).reverse()),
  );
  const lengths = Uint8Array.from(features, (feature) => feature.length);
  const radixes = Uint8Array.from(features, (_, feature) => radixOf[Math.floor(feature / images.length)]);
  const places = Uint16Array.from(features.flat());
  const tablesByStage = Array.from({ length: stages.count }, (_, stage) =>
    tuples.flatMap((tuple, t) => {
      const size = tuple.reduce((product) => product * radixOf[t], 1);
      const table = weights(`stage${stage}.tuple${first + t}`, size);
      return images.map(() => table);
    }),
  );

  const sums = new Float32Array(4);
  return (cells) => {
    const tables = tablesByStage[stages.of(cells)];
    for (let row = 0, at = 0; row < distinct.length; row++) {
      for (let cell = 0; cell < cellsInRow; cell++) digits[at++] = distinct[row][cells[cell]];
    }
    sums[0] = sums[1] = sums[2] = sums[3] = 0;
    for (let feature = 0, at = 0; feature < lengths.length; feature++) {
      let index = 0;
      for (const end = at + lengths[feature]; at < end; at++) index = index * radixes[feature] + digits[places[at]];
      sums[feature & 3] += tables[feature].at(index);
    }
    return fround(fround(sums[0] + sums[1]) + fround(sums[2] + sums[3]));
  };
}

/**
 * Returns each tuple's view: the rising tiles at which a new symbol begins. A radix stands for the simplest view.
 * @param {{ radix?: unknown, views?: unknown }} description
 * @param {number} count of the tuples
 * @returns {number[][]}
 */
export function readViews({ radix, views = [] }, count) {
  checkMetadata(Array.isArray(views), `views is ${show(views)}, not a list`);
  if (views.length === 0) {
    checkMetadata(isWhole(radix, 2, MAX_RADIX), `radix is ${show(radix)}: it must be from 2 to ${MAX_RADIX}`);
    return Array(count).fill(Array.from({ length: radix - 1 }, (_, i) => 2 ** (i + 1)));
  }
  checkMetadata(views.length === count, `there are ${count} tuples and ${views.length} views: each tuple needs one`);
  for (const [t, view] of views.entries()) {
    const name = `the view of tuple ${t + 1}`;
    checkMetadata(Array.isArray(view) && view.length > 0, `${name}: it lists no tiles`);
    for (const [i, tile] of view.entries()) {
      checkMetadata(exponentOf(tile) > 0, `${name}: ${show(tile)} is not a tile`);
      checkMetadata(i === 0 || tile > view[i - 1], `${name}: its tiles must rise, and ${tile} follows ${view[i - 1]}`);
    }
  }
  return views;
}

/**
 * Returns the symbol of each exponent.
 * @param {number[]} view
 */
function symbolsOf(view) {
  return Uint8Array.from({ length: MAX_RADIX }, (_, exponent) => view.filter((tile) => tile <= 2 ** exponent).length);
}

/**
 * @param {unknown} tuples
 * @param {Rules} rules
 * @returns {number[][]}
 */
export function readTuples(tuples, rules) {
  checkMetadata(
    Array.isArray(tuples) && isWhole(tuples.length, 1, MAX_TUPLES),
    `a network has from 1 to ${MAX_TUPLES} tuples`,
  );
  for (const [i, tuple] of tuples.entries()) {
    checkMetadata(
      Array.isArray(tuple) && isWhole(tuple.length, 1, MAX_TUPLE_CELLS),
      `tuple ${i + 1} must have from 1 to ${MAX_TUPLE_CELLS} cells`,
    );
    checkMetadata(
      tuple.every((cell) => isWhole(cell, 0, Infinity) && contains(rules, cell)),
      `tuple ${i + 1} has a cell that is not on a ${rules.rows}x${rules.columns} board`,
    );
  }
  return tuples;
}
