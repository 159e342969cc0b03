// Tables that hold only some of their weights. docs/model-files.md describes them.

/** @import { Safetensors } from "./safetensors.js" */
/** @import { Weights } from "./weights.js" */
import { ModelError, show } from "./errors.js";
import { readWeights } from "./weights.js";

const WORD_BITS = 32;

/** @param {number} word */
function countBits(word) {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Bits that say which items exist, with the count of those before each word. */
class Ranked {
  /**
   * @param {Safetensors} file
   * @param {string} name
   * @param {number} length in words
   */
  constructor(file, name, length) {
    this.words = new Int32Array(file.tensor(name, "U8", 4 * length));
    this.before = new Int32Array(length);
    this.count = 0;
    for (let i = 0; i < length; i++) {
      this.before[i] = this.count;
      this.count += countBits(this.words[i]);
    }
  }

  /**
   * Returns the place of an item among those that exist, or -1.
   * @param {number} word
   * @param {number} bit only its lowest five bits count
   */
  place(word, bit) {
    const upTo = this.words[word] << ~bit;
    return upTo < 0 ? this.before[word] + countBits(upTo) - 1 : -1;
  }
}

/**
 * Returns a checked table of `count` weights, of which those that the file leaves out are 0.
 * @param {Safetensors} file
 * @param {"f32" | "i16" | "i8"} dtype
 * @param {string} name
 * @param {number} count
 * @returns {Pick<Weights, "at">}
 */
export function readPruned(file, dtype, name, count) {
  const groups = new Ranked(file, `${name}.groups`, Math.ceil(count / WORD_BITS ** 2));
  const masks = new Ranked(file, `${name}.masks`, groups.count);
  const groupOf = (/** @type {number} */ index) => groups.place(index >>> 10, index >>> 5);
  for (let index = count; index < groups.words.length * WORD_BITS ** 2; index++) {
    const group = groupOf(index);
    if (group >= 0 && (index % WORD_BITS === 0 || masks.place(group, index) >= 0)) {
      throw new ModelError("invalid", `the groups and masks of tensor ${show(name)} reach past its ${count} weights`);
    }
  }
  const kept = readWeights(file, dtype, name, masks.count);
  return {
    at(index) {
      const group = groupOf(index);
      const place = group < 0 ? -1 : masks.place(group, index);
      return place < 0 ? 0 : kept.at(place);
    },
  };
}
