// Reads settings.json, which `rl2048 play` writes and a site's owner may edit. docs/play.md describes it.

/** @import { Rules, Unit } from "../api.js" */
import { exponentOf, readRules } from "../src/board.js";
import { isWhole, messageOf, show } from "../src/errors.js";
import { MAX_DEPTH } from "../src/search.js";

/** @typedef {number | "auto"} Depth */

/**
 * An agent that the site offers.
 * @typedef {object} Offer
 * @property {string} agent its name
 * @property {string | null} model the model's address, "" if the server's move API advises, or null for the baseline
 * @property {Rules} rules
 * @property {Depth[]} depths the choices; none for an agent without a depth
 * @property {Depth} depth
 * @property {Unit} unit what the agent's values measure
 * @property {number} [largestTile] the largest that the model tells apart from others
 * @property {boolean} [afterWin] whether it takes over once the game is won
 */

/**
 * The site's own agent and rules, and more.
 * @typedef {Offer & {labels: string[], otherModels: Offer[], complaint?: string}} Settings
 */

const OFFER_KEYS = ["agent", "model", "rules", "depths", "depth", "unit", "largest_tile"];
const RULE_KEYS = ["rows", "columns", "goal", "four_chance", "spawns"];

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  try {
    const response = await fetch("settings.json", { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return readSettings(await response.text(), document.baseURI);
  } catch (error) {
    throw new Error(`settings.json: ${messageOf(error)}`);
  }
}

/**
 * @param {string} text
 * @param {string} base the page's address
 * @returns {Settings}
 */
export function readSettings(text, base) {
  const stored = objectOf(parseJSON(text));
  const labels = member(stored, "labels", (list = []) => listOf(list, textOf));
  const otherModels = member(stored, "other_models", (list = []) => listOf(list, (item) => readOtherModel(item, base)));
  // A key of the owner's own does no harm, but it may be a slip.
  const complaint = findStranger(stored, [...OFFER_KEYS, "labels", "other_models"]);
  return { ...readOffer(stored, base), labels, otherModels, complaint };
}

/**
 * @param {unknown} item
 * @param {string} base
 */
function readOtherModel(item, base) {
  const stored = objectOf(item, [...OFFER_KEYS, "after_win"]);
  member(stored, "model", (model) => expect(Boolean(model), model, "an address"));
  const afterWin = member(stored, "after_win", (given = false) => {
    expect(typeof given === "boolean", given, "true or false");
    return given;
  });
  return { ...readOffer(stored, base), afterWin };
}

/** @param {string} text */
function parseJSON(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`it is not valid JSON: ${messageOf(error)}`);
  }
}

/**
 * @param {Record<string, unknown>} stored
 * @param {string} base
 * @returns {Offer}
 */
function readOffer(stored, base) {
  const depths = member(stored, "depths", (list) => listOf(list, depthOf));
  return {
    agent: member(stored, "agent", textOf),
    model: member(stored, "model", (address) => {
      const model = textOf(address);
      expect(new URL(model, base).origin === new URL(base).origin, model, "an address on this site");
      return model;
    }),
    rules: member(stored, "rules", (rules) => readRules(objectOf(rules, RULE_KEYS))),
    depths,
    depth: member(stored, "depth", (given) => {
      const depth = depthOf(given);
      expect(depths.length === 0 || depths.includes(depth), depth, 'one of "depths"');
      return depth;
    }),
    unit: member(stored, "unit", (unit) => {
      expect(unit === "risk" || unit === "points" || unit === "value", unit, '"risk", "points" or "value"');
      return unit;
    }),
    largestTile: member(stored, "largest_tile", (tile) => {
      expect(tile === undefined || (typeof tile === "number" && exponentOf(tile) > 0), tile, "a tile");
      return tile;
    }),
  };
}

/**
 * Reads a key's value, and names the key in any error.
 * @template T
 * @param {Record<string, unknown>} stored
 * @param {string} key
 * @param {(value: unknown) => T} read
 */
function member(stored, key, read) {
  try {
    return read(stored[key]);
  } catch (error) {
    throw new Error(key in stored ? `"${key}": ${messageOf(error)}` : `"${key}" is missing`);
  }
}

/**
 * @param {unknown} value
 * @param {string[]} [keys] all that it may have
 * @returns {Record<string, unknown>}
 */
function objectOf(value, keys) {
  expect(typeof value === "object" && value !== null && !Array.isArray(value), value, "an object");
  const complaint = keys && findStranger(value, keys);
  if (complaint) throw new TypeError(complaint);
  return Object(value);
}

/**
 * Names a key that does not belong.
 * @param {object} stored
 * @param {string[]} keys
 */
function findStranger(stored, keys) {
  const stranger = Object.keys(stored).find((key) => !keys.includes(key));
  return stranger && `${show(stranger)} is not a key: they are ${keys.join(", ")}`;
}

/**
 * @template T
 * @param {unknown} value
 * @param {(item: unknown) => T} read
 */
function listOf(value, read) {
  expect(Array.isArray(value), value, "a list");
  return value.map((item) => read(item));
}

/** @param {unknown} value */
function textOf(value) {
  expect(typeof value === "string", value, "text in quotes");
  return value;
}

/**
 * @param {unknown} value
 * @returns {Depth}
 */
function depthOf(value) {
  expect(value === "auto" || isWhole(value, 1, MAX_DEPTH), value, `"auto" or a number from 1 to ${MAX_DEPTH}`);
  return value;
}

/**
 * @param {boolean} holds
 * @param {unknown} value
 * @param {string} wanted
 * @returns {asserts holds}
 */
function expect(holds, value, wanted) {
  if (!holds) throw new TypeError(`${show(value)} is not ${wanted}`);
}
