/** @import { ModelErrorCode } from "../api.js" */

export class ModelError extends Error {
  /**
   * @param {ModelErrorCode} code
   * @param {string} message
   * @param {{cause?: unknown}} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "ModelError";
    this.code = code;
  }
}

/**
 * Refuses a model whose metadata breaks a rule of the format.
 * @param {unknown} holds
 * @param {string} complaint
 * @returns {asserts holds}
 */
export function checkMetadata(holds, complaint) {
  if (!holds) throw new ModelError("invalid", `its metadata is wrong: ${complaint}`);
}

/**
 * @param {unknown} value
 * @param {number} low
 * @param {number} high
 * @returns {value is number}
 */
export function isWhole(value, low, high) {
  return typeof value === "number" && Number.isInteger(value) && value >= low && value <= high;
}

/**
 * Describes a value briefly, for an error message.
 * @param {unknown} value
 */
export function show(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/**
 * Refuses options that are no object, or that have an unknown key.
 * @param {unknown} options
 * @param {string[]} known
 * @param {string} [example]
 */
export function checkOptions(options, known, example = "{rows: 5, columns: 5}") {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`options are an object such as ${example}, not ${show(options)}`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new TypeError(`${show(unknown)} is not an option: they are ${known.join(", ")}`);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Reads a part of a file, and names it in any error.
 * @template T
 * @param {string} place
 * @param {() => T} read
 */
export function within(place, read) {
  try {
    return read();
  } catch (error) {
    throw new RangeError(`${place}: ${messageOf(error)}`, { cause: error });
  }
}
