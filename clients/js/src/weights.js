/** @import { Safetensors } from "./safetensors.js" */
import { ModelError } from "./errors.js";

const { fround } = Math;

/** A block of 2^7 quantised weights shares a scale. */
const BLOCK_BITS = 7;
const LARGEST_LEVEL = 1 << 15;

/** A tensor as its file stores it, so that a quantised one takes as little memory as it does disk. */
export class Weights {
  /**
   * @param {Float32Array | Int16Array | Int8Array} levels
   * @param {Float32Array} scales
   * @param {number} blockBits
   */
  constructor(levels, scales, blockBits) {
    this.levels = levels;
    this.scales = scales;
    this.blockBits = blockBits;
  }

  /** @param {number} index */
  at(index) {
    return fround(this.levels[index] * this.scales[index >>> this.blockBits]);
  }
}

/**
 * Returns a checked tensor of `count` weights.
 * @param {Safetensors} file
 * @param {"f32" | "i16" | "i8"} dtype
 * @param {string} name
 * @param {number} count
 */
export function readWeights(file, dtype, name, count) {
  // Floats are one block with a scale of 1.
  if (dtype === "f32") return new Weights(readFloats(file, name, count), Float32Array.of(1), 31);
  const levels =
    dtype === "i16" ? new Int16Array(file.tensor(name, "I16", count)) : new Int8Array(file.tensor(name, "I8", count));
  const scales = readFloats(file, `${name}.scale`, Math.ceil(count / (1 << BLOCK_BITS)));
  const weights = new Weights(levels, scales, BLOCK_BITS);
  if (scales.some((scale) => !Number.isFinite(fround(scale * LARGEST_LEVEL)))) {
    for (let i = 0; i < count; i++) checkFinite(weights.at(i), name, i);
  }
  return weights;
}

/**
 * @param {Safetensors} file
 * @param {string} name
 * @param {number} count
 */
function readFloats(file, name, count) {
  const floats = new Float32Array(file.tensor(name, "F32", count));
  for (let i = 0; i < count; i++) checkFinite(floats[i], name, i);
  return floats;
}

/**
 * @param {number} weight
 * @param {string} name
 * @param {number} index
 */
function checkFinite(weight, name, index) {
  if (!Number.isFinite(weight)) {
    throw new ModelError("not-finite", `tensor "${name}" holds NaN or infinity at index ${index}`);
  }
}
