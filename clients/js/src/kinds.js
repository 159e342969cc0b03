// The kinds of network that a model file can hold. A new kind is a file of its own and an entry here.

/** @import { Rules } from "../api.js" */
/** @import { Weights } from "./weights.js" */
import { readNeural } from "./neural.js";
import { readNTuple } from "./ntuple.js";

/**
 * Gives an afterstate's output, as float32 and before the objective's output function.
 * @callback Network
 * @param {Uint8Array} cells the exponents by cell number; they must not be changed or kept
 * @returns {number}
 */

/**
 * Checks a network's description, with `checkMetadata`, and builds it.
 * @callback NetworkReader
 * @param {Record<string, unknown>} description the metadata's `network`, parsed
 * @param {Rules} rules
 * @param {(name: string, count: number) => Pick<Weights, "at">} weights gives a checked tensor, whatever its dtype
 * @returns {Network}
 */

/** @type {Map<string, NetworkReader>} */
export const KINDS = new Map([
  ["ntuple", readNTuple],
  ["neural", readNeural],
]);
