// Reads play/site.json, which `rl2048 play` writes, and lays the owner's settings.json over it. A key that is wrong
// there is named and left out, so the site works whatever that file holds. docs/play.md describes the keys.

/** @import { Rules } from "../api.js" */
import { readRules } from "../src/board.js";
import { isWhole, messageOf, show } from "../src/errors.js";
import { MAX_DEPTH } from "../src/search.js";

/** @typedef {number | "auto"} Depth */
/** @typedef {Record<string, unknown>} Members */

/**
 * An agent that the site offers.
 * @typedef {object} Offer
 * @property {string} agent its name
 * @property {string | null} model the model's address, "" if the server's move API advises, or null for the baseline
 * @property {Rules} rules
 * @property {Depth[]} depths the choices; none for an agent without a depth
 * @property {Depth} depth
 * @property {boolean} judges whether it is fit to grade a game
 * @property {boolean} [afterWin] whether it takes over once the game is won
 */

/**
 * The site's own agent and rules, and more.
 * @typedef {Offer & {labels: string[], otherModels: Offer[], complaints: string[]}} Settings
 */

const OFFER_KEYS = ["agent", "model", "rules", "depths", "depth"];
/** In the order in which they are laid over the site's. */
const KEYS = [...OFFER_KEYS, "labels", "other_models"];
const RULE_KEYS = ["rows", "columns", "goal", "four_chance", "spawns"];
/** A model's file says these itself. */
const IDLE_KEYS = ["unit", "largest_tile"];

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  const [site, edits] = await Promise.all(
    ["play/site.json", "settings.json"].map((name) => fetch(name, { cache: "no-cache" }).catch(() => null)),
  );
  if (!site?.ok) throw new Error("play/site.json did not download: reload the page.");
  return readSettings(await site.json(), edits?.ok ? await edits.text() : "{}", document.baseURI);
}

/**
 * @param {Members} site
 * @param {string} text that of settings.json
 * @param {string} base the page's address
 * @returns {Settings}
 */
export function readSettings(site, text, base) {
  /** @type {string[]} */
  const complaints = [];
  const heed = (/** @type {() => void} */ step) => {
    try {
      step();
    } catch (error) {
      complaints.push(messageOf(error));
    }
  };
  let [stored, settings] = [site, readSite(site, base)];
  heed(() => {
    const edits = objectOf(parseJSON(text.trim() || "{}"));
    for (const key of KEYS.filter((key) => key in edits)) {
      heed(() => {
        const edited = { ...stored, ...member(edits, key, (value) => changesOf(key, value, stored, site)) };
        [stored, settings] = [edited, readSite(edited, base)];
      });
    }
    // A key of the owner's own does no harm, but it may be a slip.
    objectOf(edits, KEYS);
  });
  return { ...settings, complaints };
}

/**
 * Returns the members that one of the owner's keys replaces.
 * @param {string} key
 * @param {unknown} value
 * @param {Members} stored with the keys before it laid over
 * @param {Members} site
 * @returns {Members}
 */
function changesOf(key, value, stored, site) {
  const [depths, own] = [listOf(stored.depths, depthOf), objectOf(site.rules)];
  if (key === "rules") {
    const given = objectOf(value, RULE_KEYS);
    const rules = { ...own, ...("four_chance" in given && { spawns: null }), ...given };
    const { rows, columns } = { rows: own.rows, columns: own.columns, ...given };
    if (stored.model === site.model && (rows !== own.rows || columns !== own.columns)) {
      throw new RangeError(
        `they are for ${show(rows)}x${show(columns)}, but the model plays ${own.rows}x${own.columns}`,
      );
    }
    return { rules };
  }
  if (key === "depths") {
    const given = listOf(value, depthOf);
    return { depths: given, depth: given.find((depth) => depth === stored.depth) ?? given.at(-1) ?? stored.depth };
  }
  if (key === "depth" && depths.length > 0)
    return { depth: value, depths: [...new Set([...depths, depthOf(value)])].sort() };
  if (key !== "other_models") return { [key]: value };
  // A name stands for that one of the site's models, for as long as it has it.
  const named = (/** @type {string} */ name) =>
    listOf(site.other_models, objectOf).filter(({ agent }) => agent === name);
  return { other_models: listOf(value, (item) => (typeof item === "string" ? named(item) : [item])).flat() };
}

/**
 * @param {Members} stored
 * @param {string} base
 */
function readSite(stored, base) {
  const labels = member(stored, "labels", (list) => listOf(list, textOf));
  const otherModels = member(stored, "other_models", (list) => listOf(list, (item) => readOtherModel(item, base)));
  return { ...readOffer(stored, base), labels, otherModels };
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
 * @param {Members} stored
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
    judges: stored.no_judge !== true,
  };
}

/**
 * Reads a key's value, and names the key in any error.
 * @template T
 * @param {Members} stored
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
 * @returns {Members}
 */
function objectOf(value, keys) {
  expect(typeof value === "object" && value !== null && !Array.isArray(value), value, "an object");
  const stranger = keys && Object.keys(value).find((key) => !keys.includes(key) && !IDLE_KEYS.includes(key));
  if (stranger) throw new TypeError(`${show(stranger)} is not a key: they are ${keys.join(", ")}`);
  return Object(value);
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
