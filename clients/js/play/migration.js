// Brings the games of earlier releases into the library. They kept one text for each size and slot: version 1 a board
// and the best score, and version 2 also `lines`, the slot's games with their moves.

/** @import { Rules } from "../api.js" */
/** @import { Store } from "./store.js" */
import { readRules } from "../src/board.js";
import { isWhole } from "../src/errors.js";
import { isLink, OWN, slotOfTry } from "./address.js";
import { Game } from "./game.js";
import { bestName } from "./library.js";
import { GAME_PREFIX, isCount, readLine, writeGame } from "./saved-format.js";
import { SavedGame } from "./saved-game.js";

/** The size, the goal, the new tiles and the slot. */
const NAME = /^(\d)x(\d) (\d+) ([\d.e-]+|\{\S+\})(?: (.+))?$/;
/** It takes the place of a text, so that a tab of an earlier release starts afresh beside the library. */
const MOVED = "moved";

/**
 * @param {Store} store
 * @param {Rules} home the site's own rules
 */
export function migrate(store, home) {
  const size = Object(store.recall(`size in place of ${home.rows}x${home.columns}`) ?? home);
  const chosen = `${size.rows}x${size.columns}`;
  // The game that the earlier page would have opened comes last, and so is the latest.
  const rank = (/** @type {string} */ name) => 2 * +name.startsWith(chosen) + +name.includes(` ${home.goal} `);
  const names = store.names().filter((name) => NAME.test(name) && store.recall(name) !== MOVED);
  const games = names
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => ({ name, found: readSlot(store, name) }))
    .filter(({ found }) => found.length > 0);
  let stamp = Date.now() - games.flatMap(({ found }) => found).length;
  for (const { name, found } of games) {
    const old = store.recall(name);
    store.remember(name, MOVED); // first, to make room
    const write = (/** @type {SavedGame} */ saved) =>
      store.remember(GAME_PREFIX + saved.id, { ...writeGame(saved), stamp: stamp++ });
    if (found.every(write)) continue;
    for (const { id } of found) store.forget(GAME_PREFIX + id);
    store.remember(name, old);
  }
}

/**
 * Returns the games under a name, the oldest first, and takes over its best score.
 * @param {Store} store
 * @param {string} name
 */
function readSlot(store, name) {
  const [, rows, columns, goal, tiles, slot = OWN] = NAME.exec(name) ?? [];
  const game = gameOf({ rows: Number(rows), columns: Number(columns), goal: Number(goal) }, tiles);
  if (!game) return [];
  const stored = store.recall(name);
  const { best = stored, lines, waiting, continued } = Object(stored);
  const bests = [best, store.recall(bestName(game.rules))].filter(isCount);
  store.remember(bestName(game.rules), Math.max(0, ...bests));

  const read = (Array.isArray(lines) ? lines : []).map((line) => readLine(game, line));
  const whole = Boolean(read.at(-1));
  const games = (whole ? read : [...read, readLine(game, stored)])
    .filter((line) => line !== null)
    .map((line) => new SavedGame(isLink(slot) ? slotOfTry(slot, 1) : slot, line));
  for (const [i, saved] of games.entries()) saved.replaced = games[i - 1]?.id ?? "";
  const last = games.at(-1);
  if (last && whole && isWhole(waiting, 0, 3)) last.slide(waiting);
  if (last) last.continued &&= continued !== false;
  return games;
}

/**
 * Returns null for a name that no release wrote.
 * @param {{rows: number, columns: number, goal: number}} rules
 * @param {string} tiles the chance of a 4, or the table of new tiles
 */
function gameOf(rules, tiles) {
  try {
    return new Game(readRules({ ...rules, [tiles.startsWith("{") ? "spawns" : "four_chance"]: JSON.parse(tiles) }));
  } catch {
    return null;
  }
}
