// All the player's games. Each is stored under its own id, and there is no index, so tabs have nothing to overwrite but
// the game that they both play. There, whichever tab saved first is right.

/** @import { Rules } from "../api.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Card } from "./saved-format.js" */
/** @import { SavedGame } from "./saved-game.js" */
/** @import { Store } from "./store.js" */
import { FOLLOW, kindOf, OWN } from "./address.js";
import { Game } from "./game.js";
import { cardOf, GAME_PREFIX, isCount, readCard, readGame, variantOf, writeGame } from "./saved-format.js";

/** So many games of each kind are kept, so that opening links never pushes out the player's own. */
export const GAMES_OF_A_KIND = 500;
/** Browsers give a site five million characters, and a move takes one. */
const CHARACTERS = 3_000_000;

/**
 * @typedef {object} Entry
 * @property {Card} card
 * @property {Game | null} game the site's game that it is one of; null under other new tiles, which only a file can have
 * @property {string | null} text what the store held when it was last read or written
 * @property {SavedGame} [saved] once it has been opened
 * @property {SavedGame} [outdated] as it was before another tab changed it
 */

/** @param {Rules} rules */
export function bestName(rules) {
  return `best ${variantOf(rules)}`;
}

/**
 * Puts the latest first. Two tabs may stamp in one millisecond, and must still agree on the order.
 * @param {Entry} a
 * @param {Entry} b
 */
function byAge(a, b) {
  return b.card.stamp - a.card.stamp || (a.card.id < b.card.id ? -1 : 1);
}

export class Library {
  /** Whether the browser refused the moves of the last game that was saved. */
  full = false;
  #store;
  #roster;
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Set<Entry>} */
  #unsaved = new Set();
  /** @type {Map<string, number>} */
  #bests = new Map();
  #latestStamp = 0;

  /**
   * @param {Store} store
   * @param {Pick<Roster, "gameOf">} roster
   */
  constructor(store, roster) {
    this.#store = store;
    this.#roster = roster;
    this.refresh();
  }

  /** Takes up what other tabs have saved, and returns whether there was anything. */
  refresh() {
    let changed = false;
    const names = this.#store.names().filter((name) => name.startsWith(GAME_PREFIX));
    for (const id of new Set([...this.#entries.keys(), ...names.map((name) => name.slice(GAME_PREFIX.length))])) {
      const [known, text] = [this.#entries.get(id), this.#store.read(GAME_PREFIX + id)];
      if (known?.text === text) continue;
      changed ||= known !== undefined;
      this.#drop(id);
      const card = text === null ? null : readCard(text);
      if (card?.id !== id) continue;
      this.#entries.set(id, { card, game: this.#gameOf(card), text, outdated: known?.saved ?? known?.outdated });
      this.#latestStamp = Math.max(this.#latestStamp, card.stamp);
      changed = true;
    }
    return changed;
  }

  /** Lists the games that hold some of the player's work and that this site can show, the latest first. */
  cards() {
    return this.#sorted().flatMap(({ card, game }) => (!card.blank && (game || card.file) ? [card] : []));
  }

  /** @param {string} id */
  open(id) {
    const entry = this.#entries.get(id);
    if (!entry || entry.saved) return entry?.saved ?? null;
    const { card, game, text, outdated } = entry;
    if (card.file) entry.saved = readGame(new Game(card.rules), text ?? "");
    else if (game) entry.saved = readGame(game, text ?? "", outdated?.line);
    return entry.saved ?? null;
  }

  /** @param {string} id */
  has(id) {
    return this.#entries.has(id);
  }

  /**
   * Opens the latest game that fits.
   * @param {(card: Card) => unknown} fits
   * @param {Game} [game] its size, unless any will do
   */
  latest(fits, game) {
    /** @type {Entry | undefined} */
    let latest;
    for (const entry of this.#entries.values()) {
      const sized = game ? entry.game === game : entry.game;
      if (sized && fits(entry.card) && (!latest || byAge(entry, latest) < 0)) latest = entry;
    }
    return latest ? this.open(latest.card.id) : null;
  }

  /**
   * Notes that a game is new, has changed or was chosen. Only such games are saved, so an idle tab overwrites nothing.
   * @param {SavedGame} saved
   */
  keep(saved) {
    const isLatest = saved.stamp > 0 && saved.stamp === this.#latestStamp;
    saved.stamp = this.#latestStamp = Math.max(Date.now(), this.#latestStamp + (isLatest ? 0 : 1));
    const card = cardOf(saved);
    const known = this.#entries.get(saved.id) ?? { text: null, game: this.#gameOf(card) };
    const entry = Object.assign(known, { card, saved });
    this.#entries.set(saved.id, entry);
    this.#unsaved.add(entry);
    const name = bestName(saved.game.rules);
    if (saved.line.dealt) this.#bests.set(name, Math.max(this.#bests.get(name) ?? 0, saved.line.last.score));
  }

  /**
   * Forgets a game, unless another tab has changed it meanwhile.
   * @param {string} id
   */
  remove(id) {
    const entry = this.#entries.get(id);
    if (entry && this.#isCurrent(entry)) this.#store.forget(GAME_PREFIX + id);
    this.#drop(id);
  }

  save() {
    if (this.#unsaved.size === 0) return;
    for (const entry of this.#unsaved) {
      if (!entry.saved || !this.#isCurrent(entry)) continue;
      const [name, stored] = [GAME_PREFIX + entry.card.id, writeGame(entry.saved)];
      this.full = !this.#store.remember(name, stored);
      if (this.full) this.#store.remember(name, { ...stored, line: undefined }); // the board alone may fit
      entry.text = this.#store.read(name);
      if (entry.saved.line.dealt) this.#store.remember(bestName(entry.card.rules), this.best(entry.saved.game));
    }
    this.#unsaved.clear();
    this.#makeRoom();
  }

  /** @param {Game} game */
  best({ rules }) {
    const stored = this.#store.recall(bestName(rules));
    return Math.max(this.#bests.get(bestName(rules)) ?? 0, isCount(stored) ? stored : 0);
  }

  /** Removes the oldest games past the limits, but never the latest own or followed game of a size. */
  #makeRoom() {
    /** @type {Record<string, number>} */
    const counts = {};
    const seen = new Set();
    let characters = 0;
    for (const { card, text } of this.#sorted()) {
      const [kind, place] = [card.blank ? "blank" : kindOf(card.slot), `${variantOf(card.rules)} ${card.slot}`];
      const current = (card.slot === OWN || card.slot === FOLLOW) && !seen.has(place);
      seen.add(place);
      counts[kind] = (counts[kind] ?? 0) + 1;
      const fits = counts[kind] <= GAMES_OF_A_KIND && characters + (text?.length ?? 0) <= CHARACTERS;
      if (current || fits) characters += text?.length ?? 0;
      else this.remove(card.id);
    }
  }

  #sorted() {
    return [...this.#entries.values()].sort(byAge);
  }

  /** @param {Entry} entry */
  #isCurrent({ card, text }) {
    const stored = this.#store.read(GAME_PREFIX + card.id);
    return stored === null || stored === text;
  }

  /** @param {Card} card */
  #gameOf({ rules }) {
    const game = this.#roster.gameOf(rules);
    return variantOf(game.rules) === variantOf(rules) ? game : null;
  }

  /** @param {string} id */
  #drop(id) {
    const entry = this.#entries.get(id);
    if (entry) this.#unsaved.delete(entry);
    this.#entries.delete(id);
  }
}
