// The page's address says which game is on the table. Every game has a slot, which is its part of the query: none for
// the player's own games, "follow", "seed=7", or "board=2,0/0,4&score=8&try=1". An address opens the latest game in its
// slot, so tabs with one address show one game. "edit=ID" and "review" say what lies in front of it.

/** @import { Game, State } from "./game.js" */
/** @import { Roster } from "./roster.js" */
import { parseBoard, readBoard } from "../src/input.js";
import { Line } from "./line.js";
import { plainMessageOf } from "./messages.js";

export const OWN = "";
export const FOLLOW = "follow";
/** No address has these slots: their games are opened by their ids. */
export const DRAFT = "draft";
export const FILE = "file";

/**
 * @typedef {object} Place
 * @property {string} slot
 * @property {Game} [game] the size; without it, that of the slot's latest game
 * @property {string} [edit] the id of a board that is being entered
 * @property {string} [review] the id of a game from a file, or "" for the game in the slot
 */

/** @param {string} slot */
export function kindOf(slot) {
  return slot.includes("=") ? "aside" : slot;
}

/** @param {string} slot */
export function titleOf(slot) {
  if (kindOf(slot) !== "aside") return slot === FOLLOW ? "Followed game" : "Your game";
  const seed = new URLSearchParams(slot).get("seed");
  return seed ? `Game of seed ${seed}` : "Game from a position";
}

/**
 * Returns a link's part of the query. It is no slot yet, since each try of a position has its own.
 * @param {Game} game
 * @param {State} state
 */
export function linkOf(game, state) {
  return `board=${game.rowsOf(state).join("/")}${state.score > 0 ? `&score=${state.score}` : ""}`;
}

/** @param {string} slot */
export function isLink(slot) {
  return slot.startsWith("board=") && !slot.includes("&try=");
}

/**
 * @param {string} link
 * @param {number} number
 */
export function slotOfTry(link, number) {
  return `${link}&try=${number}`;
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
 * @param {URLSearchParams} query
 * @param {Pick<Roster, "gameOf" | "home">} roster
 * @returns {Place}
 */
export function readAddress(query, roster) {
  try {
    const size = sizeOf(query);
    const game = size ? roster.gameOf(size) : query.has("seed") ? roster.home : undefined;
    const [edit, review] = ["edit", "review"].map((key) => query.get(key) ?? undefined);
    return { game, slot: slotOf(query, game), edit, review };
  } catch (error) {
    throw new Error(`The address is wrong, so this is your own game: ${plainMessageOf(error)}`);
  }
}

/**
 * @param {URLSearchParams} query
 * @param {Game} [game]
 */
function slotOf(query, game) {
  if (game && query.has("board")) {
    const [link, number] = [linkOf(game, positionOf(game, query)), query.get("try") ?? ""];
    return /^\d{1,9}$/.test(number) ? slotOfTry(link, Number(number)) : link;
  }
  if (!query.has("seed")) return query.has(FOLLOW) ? FOLLOW : OWN;
  const seed = Number.parseInt(query.get("seed") ?? "", 10);
  if (Number.isNaN(seed)) throw new RangeError("the seed is not a number");
  return `seed=${seed >>> 0}`;
}

/** @param {URLSearchParams} query */
function sizeOf(query) {
  const [board, size] = [query.get("board"), query.get("size")];
  if (board !== null) {
    const rows = parseBoard(board);
    return { rows: rows.length, columns: rows[0].length };
  }
  if (size === null) return null;
  const [, rows, columns = rows] = /^\s*(\d{1,3})(?:\s*[x×]\s*(\d{1,3}))?\s*$/i.exec(size) ?? [];
  if (!rows) throw new RangeError("the size is not rows and columns, such as 5x5");
  return { rows: Number(rows), columns: Number(columns) };
}

/** @param {Place} place */
export function queryOf({ slot, game, edit, review }) {
  const parts = [
    game && !slot.startsWith("board") && `size=${game.size}`,
    slot,
    review !== undefined && `review${review && `=${review}`}`,
    edit && `edit=${edit}`,
  ];
  return parts.filter(Boolean).join("&");
}

/**
 * Returns this page's address with another query, and no fragment. It keeps the labels of the present one.
 * @param {string} query
 */
export function addressOf(query) {
  const labels = new URLSearchParams(location.search).get("labels");
  const search = [query, labels !== null && `labels=${encodeURIComponent(labels)}`].filter(Boolean).join("&");
  return Object.assign(new URL(location.href), { search, hash: "" }).href;
}
