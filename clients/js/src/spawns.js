// The tiles that appear after a move.

/** @import { Spawns } from "../api.js" */
import { show } from "./errors.js";

const TILES = ["2", "4", "8", "16", "32", "64", "128", "256"];
const SLACK = 1e-6;

/** @typedef {{fourChance: number, spawns?: Spawns}} NewTiles */

/**
 * @param {string} name
 * @param {unknown} chance
 */
export function readChance(name, chance) {
  if (typeof chance === "number" && chance >= 0 && chance <= 1) return chance;
  throw new RangeError(`${name} is ${show(chance)}: it must be a number from 0 to 1`);
}

/**
 * Checks a table of new tiles. One of only 2s and 4s becomes a `fourChance`, so that equal games have equal rules.
 * @param {unknown} table
 * @returns {NewTiles}
 */
export function readSpawns(table) {
  if (typeof table !== "object" || table === null || Array.isArray(table)) {
    throw new RangeError(`spawns is ${show(table)}: it must be an object such as {"2": 0.85, "4": 0.1, "8": 0.05}`);
  }
  /** @type {Record<string, number>} */
  const spawns = {};
  let sum = 0;
  for (const [tile, chance] of Object.entries(table)) {
    if (!TILES.includes(tile)) {
      throw new RangeError(`spawns: ${show(tile)} cannot be a new tile: those are powers of two from 2 to 256`);
    }
    sum += readChance(`spawns: the chance of tile ${tile}`, chance);
    if (chance > 0) spawns[tile] = chance;
  }
  if (Math.abs(sum - 1) > SLACK) {
    throw new RangeError(`spawns: the chances of the new tiles add up to ${Number(sum.toPrecision(7))}, not to 1`);
  }
  const fourChance = spawns[4] ?? 0;
  return TILES.slice(2).some((tile) => spawns[tile]) ? { fourChance, spawns: Object.freeze(spawns) } : { fourChance };
}

/**
 * Lists the tiles that can appear, rising. Without a table they are always the 2 and the 4.
 * @param {NewTiles} rules
 */
export function spawnsOf({ fourChance, spawns = { 2: 1 - fourChance, 4: fourChance } }) {
  return Object.entries(spawns).map(([tile, chance]) => ({ exponent: TILES.indexOf(tile) + 1, chance }));
}

/**
 * Returns the exponent of the new tile that a random number from 0 up to 1 picks.
 * @param {NewTiles} rules
 * @param {number} uniform
 */
export function pickExponent(rules, uniform) {
  const [smallest, ...others] = spawnsOf(rules);
  let larger = 0;
  for (const { exponent, chance } of others.reverse()) {
    larger += chance;
    if (uniform < larger) return exponent;
  }
  return smallest.exponent;
}
