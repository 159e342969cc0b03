/** @import { Rules } from "../api.js" */
/** @import { NetworkReader } from "./kinds.js" */
import { cellCount, contains, LARGEST_EXPONENT, symmetries } from "./board.js";
import { checkMetadata, isWhole, show } from "./errors.js";
import { Phases } from "./phases.js";

const { fround } = Math;
const MAX_TUPLES = 256;
const MAX_TUPLE_CELLS = 7;
const MAX_RADIX = LARGEST_EXPONENT + 1;

/** @type {NetworkReader} */
export function readNTuple(description, rules, weights) {
  const { radix, symmetric } = description;
  checkMetadata(isWhole(radix, 2, MAX_RADIX), `radix is ${show(radix)}: it must be from 2 to ${MAX_RADIX}`);
  const tuples = readTuples(description.tuples, rules);
  const stages = new Phases(description.stages);
  const images = symmetries(rules).slice(0, symmetric ? undefined : 1);

  // A feature is a tuple in one of its images. Its cells are listed from the highest digit.
  const features = tuples.flatMap((tuple) => images.map((image) => tuple.map((cell) => image[cell]).reverse()));
  const lengths = Uint8Array.from(features, (feature) => feature.length);
  const places = Uint8Array.from(features.flat());
  const tablesByStage = Array.from({ length: stages.count }, (_, stage) =>
    tuples.flatMap((tuple, t) => {
      const size = tuple.reduce((product) => product * radix, 1);
      const table = weights(`stage${stage}.tuple${t}`, size);
      return images.map(() => table);
    }),
  );

  const digits = new Uint8Array(cellCount(rules));
  const sums = new Float32Array(4);
  return (cells) => {
    const tables = tablesByStage[stages.of(cells)];
    for (let cell = 0; cell < digits.length; cell++) digits[cell] = Math.min(cells[cell], radix - 1);
    sums[0] = sums[1] = sums[2] = sums[3] = 0;
    for (let feature = 0, at = 0; feature < lengths.length; feature++) {
      let index = 0;
      for (const end = at + lengths[feature]; at < end; at++) index = index * radix + digits[places[at]];
      sums[feature & 3] += tables[feature].at(index);
    }
    return fround(fround(sums[0] + sums[1]) + fround(sums[2] + sums[3]));
  };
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
