// The forward pass of a neural net, with the float32 rounding and the order of summation of the Go program.

/** @import { Rules } from "../api.js" */
/** @import { NetworkReader } from "./kinds.js" */
/** @import { Weights } from "./weights.js" */
import { CELLS, contains, SIDE, symmetries } from "./board.js";
import { checkMetadata, isWhole, show } from "./errors.js";
import { readTuples } from "./ntuple.js";

const { fround } = Math;
const MAX_LAYERS = 8;
const MAX_WIDTH = 4096;

/** @type {NetworkReader} */
export function readNeural(description, rules, weights) {
  const { radix, symmetric, hidden, scale } = description;
  checkMetadata(rules.rows <= SIDE && rules.columns <= SIDE, "a neural net plays on boards up to 4x4");
  checkMetadata(isWhole(radix, 2, 16), `radix is ${show(radix)}: it must be from 2 to 16`);
  checkMetadata(
    Array.isArray(hidden) && isWhole(hidden.length, 1, MAX_LAYERS) && hidden.every((n) => isWhole(n, 1, MAX_WIDTH)),
    `a net has from 1 to ${MAX_LAYERS} hidden layers, each up to ${MAX_WIDTH} wide`,
  );
  checkMetadata(typeof scale === "number" && scale > 0, `the scale is ${show(scale)}: it must be a number above 0`);

  let rows = 0;
  const inputs = readTuples(description.inputs, rules).map((tuple) => {
    const first = rows;
    rows += tuple.reduce((product) => product * radix, 1);
    return { first, highestFirst: [...tuple].reverse() };
  });
  const layers = [...hidden, 1].map((width, i) => ({
    matrix: weights(`layer${i}.weights`, (i === 0 ? rows : hidden[i - 1]) * width),
    bias: weights(`layer${i}.bias`, width),
    sums: new Float32Array(width),
  }));
  const orient = symmetric ? orienter(rules) : null;

  return (board) => {
    const cells = orient ? orient(board) : board;
    let layer = layers[0];
    layer.sums.fill(0);
    for (const { first, highestFirst } of inputs) {
      let row = 0;
      for (const cell of highestFirst) row = row * radix + Math.min(cells[cell], radix - 1);
      addRow(layer.sums, layer.matrix, first + row, 1);
    }
    for (let i = 1; i < layers.length; i++) {
      const { sums, bias } = layer;
      layer = layers[i];
      layer.sums.fill(0);
      for (let row = 0; row < sums.length; row++) {
        const input = fround(sums[row] + bias.at(row));
        if (input > 0) addRow(layer.sums, layer.matrix, row, input);
      }
    }
    return fround(fround(layer.sums[0] + layer.bias.at(0)) * fround(scale));
  };
}

/**
 * @param {Float32Array} sums
 * @param {Pick<Weights, "at">} matrix
 * @param {number} row
 * @param {number} factor
 */
function addRow(sums, matrix, row, factor) {
  for (let j = 0, at = row * sums.length; j < sums.length; j++, at++) sums[j] += fround(factor * matrix.at(at));
}

/**
 * Returns a function that turns a board so that its tiles lie furthest down and to the right.
 * Its result is valid until its next call.
 * @param {Rules} rules
 * @returns {(cells: Uint8Array) => Uint8Array}
 */
function orienter(rules) {
  const images = symmetries(rules);
  const onBoard = images[0].filter((cell) => contains(rules, cell));
  let best = new Uint8Array(CELLS);
  let turned = new Uint8Array(CELLS);
  return (cells) => {
    let bestKey = -1;
    for (const image of images) {
      let key = 0;
      for (const cell of onBoard) {
        const to = image[cell];
        turned[to] = Math.min(cells[cell], 15); // a net sees no tile above 32768
        key += ((1 << turned[to]) & ~1) * (2 * (to >> 2) + (to & 3));
      }
      if (key > bestKey || (key === bestKey && exceeds(turned, best))) [best, turned, bestKey] = [turned, best, key];
    }
    return best;
  };
}

/**
 * Compares two boards from the last cell to the first.
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function exceeds(a, b) {
  let cell = CELLS - 1;
  while (cell > 0 && a[cell] === b[cell]) cell--;
  return a[cell] > b[cell];
}
