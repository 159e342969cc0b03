// The page's address says which of the player's games is on the table. Each has a slot, which is its part of the query:
// none for the player's own game, "follow", "seed=7", or "board=2,0/0,4&score=8". So none of them replaces another.

/** @import { Game, State } from "./game.js" */
/** @import { Roster } from "./roster.js" */
import { messageOf } from "../src/errors.js";
import { parseBoard, readBoard } from "../src/input.js";
import { Line } from "./line.js";

export const OWN = "";
export const FOLLOW = "follow";

/** @param {number} seed */
export function slotOfSeed(seed) {
  return `seed=${seed >>> 0}`;
}

/**
 * @param {Game} game
 * @param {State} state
 */
export function slotOfPosition(game, state) {
  return `board=${game.rowsOf(state).join("/")}${state.score > 0 ? `&score=${state.score}` : ""}`;
}

/**
 * Returns the beginning of a game that a seed or a position fixes, and null for any other.
 * @param {Game} game
 * @param {string} slot
 */
export function openingOf(game, slot) {
  const query = new URLSearchParams(slot);
  if (query.has("seed")) return new Line(game, game.start(Number(query.get("seed"))), true);
  return query.has("board") ? new Line(game, positionOf(game, query)) : null;
}

/**
 * @param {Game} game
 * @param {URLSearchParams} query
 */
function positionOf(game, query) {
  const cells = readBoard(query.get("board"), game.rules, {});
  if (!cells.some(Boolean)) throw new RangeError("the board has no tiles");
  const score = query.get("score") ?? "0";
  if (!/^\d{1,15}$/.test(score)) throw new RangeError("the score is not a whole number");
  return game.setUp(cells, Number(score));
}

/**
 * Reads which game an address asks for.
 * @param {URLSearchParams} query
 * @param {Roster} roster
 * @param {Game} usual the game that the player last chose
 */
export function readAddress(query, roster, usual) {
  try {
    const size = sizeOf(query);
    const game = size ? roster.gameOf(size) : query.has("seed") ? roster.home : usual;
    if (query.has("board")) return { game, slot: slotOfPosition(game, positionOf(game, query)) };
    if (!query.has("seed")) return { game, slot: query.has(FOLLOW) ? FOLLOW : OWN };
    const seed = Number.parseInt(query.get("seed") ?? "", 10);
    if (Number.isNaN(seed)) throw new RangeError("the seed is not a number");
    return { game, slot: slotOfSeed(seed) };
  } catch (error) {
    throw new Error(`The address is wrong, so this is your own game: ${messageOf(error)}`);
  }
}

/** @param {URLSearchParams} query */
function sizeOf(query) {
  const [board, size] = [query.get("board"), query.get("size")];
  if (board !== null) {
    const rows = parseBoard(board);
    return { rows: rows.length, columns: rows[0].length };
  }
  const [rows, columns = rows] = size?.split(/x/i).map(Number) ?? [];
  return size === null ? null : { rows, columns };
}

/**
 * Returns the address of a slot. It keeps the labels of the present address.
 * @param {string} slot
 * @param {string} size "" for the site's own
 */
export function addressOf(slot, size) {
  const labels = new URLSearchParams(location.search).get("labels");
  const parts = [
    size && !slot.startsWith("board") && `size=${size}`,
    slot,
    labels !== null && `labels=${encodeURIComponent(labels)}`,
  ];
  return Object.assign(new URL(location.href), { search: parts.filter(Boolean).join("&") }).href;
}
