// The page's games without a browser: a storage, and tabs that share it.

import { queryOf, readAddress } from "../play/address.js";
import { Game } from "../play/game.js";
import { Library } from "../play/library.js";
import { migrate } from "../play/migration.js";
import { Roster } from "../play/roster.js";
import { Store } from "../play/store.js";
import { Table } from "../play/table.js";

export const [UP, RIGHT, DOWN, LEFT] = [0, 1, 2, 3];
export const RULES = { rows: 4, columns: 4, goal: 2048, fourChance: 0.1 };
export const game = new Game(RULES);

export const cellsOf = (...top) => Uint8Array.from({ length: 16 }, (_, i) => top[i] ?? 0);
export const stateOf = (...top) => ({ cells: cellsOf(...top), score: 0, moves: 0, random: 1 });

/** Stands in for localStorage, with room for texts of so many characters. */
export function storageOf(entries = {}, room = Infinity) {
  let keys = [];
  return {
    entries,
    get length() {
      keys = Object.keys(entries);
      return keys.length;
    },
    key: (i) => keys[i],
    getItem: (key) => entries[key] ?? null,
    removeItem: (key) => delete entries[key],
    setItem(key, text) {
      if (text.length > room) throw new Error("full");
      entries[key] = text;
    },
  };
}

/** Returns a storage whose one game starts from a state, as the first release saved it. */
export function storageWith(state) {
  return storageOf({ "rl2048 / 4x4 2048 0.1": JSON.stringify({ best: 0, ...state, cells: [...state.cells] }) });
}

/** Opens the page at an address, as main.js does. It saves after each change. */
export function openTab(storage, query = "", rules = RULES) {
  const store = new Store("/", () => storage);
  const roster = new Roster({ rules, otherModels: [] });
  migrate(store, rules);
  const library = new Library(store, roster);
  const table = new Table(library, roster, readAddress(new URLSearchParams(query), roster));
  table.addEventListener("change", () => library.save());
  library.save();
  return Object.assign(table, { library, roster, reload: () => openTab(storage, queryOf(table.place), rules) });
}

export const tableOf = (...top) => openTab(storageWith(stateOf(...top)));

export function playOn(table, moves) {
  const target = table.line.length + moves;
  for (let i = 0; table.line.length < target && table.status === "playing"; i++) table.move(i % 4);
}

/** Returns all that a player would miss of what is on show. */
export function sightOf({ game, state, line, draft }) {
  return { rows: game.rowsOf(state).join("/"), score: state.score, moves: draft ? 0 : line.length };
}
