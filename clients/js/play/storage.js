// Keeps the games, the best scores and the player's choices between visits, where the browser allows it.

/** @import { Game, State } from "./game.js" */
import { isWhole } from "../src/errors.js";
import { readBoard } from "../src/input.js";
import { FOLLOW, OWN } from "./address.js";
import { History } from "./history.js";
import { Line, stepOf } from "./line.js";

/** So many games from seeds and positions are kept. */
const SIDE_GAMES = 20;
/** A turn is saved as one character, from this one up. */
const FIRST_CHARACTER = 0x100;

export class Shelf {
  #prefix;
  #storage;
  /**
   * The games of this visit, with the text that storage held when each was last read or written.
   * @type {Map<string, {history: History, text: string | null}>}
   */
  #known = new Map();
  /** @type {Set<History>} */
  #unsaved = new Set();
  /** @type {Map<Game, number>} */
  #bests = new Map();

  /**
   * @param {string} path the page's, as one host may have several
   * @param {() => Storage} storage it throws where storage is turned off
   */
  constructor(path, storage) {
    this.#prefix = `rl2048 ${path}`;
    this.#storage = storage;
  }

  /**
   * Returns the latest of a game, which another tab may have played on. It is null if there is none.
   * @param {Game} game
   * @param {string} slot
   */
  open(game, slot) {
    const key = this.#keyOf(game, slot);
    const [known, text] = [this.#known.get(key), this.#read(key)];
    if (known && (known.text === text || this.#unsaved.has(known.history))) return known.history;
    const history = parseHistory(game, slot, text) ?? known?.history ?? null;
    if (history) this.#known.set(key, { history, text });
    return history;
  }

  /**
   * Notes that a game has changed. Only such games are saved, so an idle tab overwrites nothing.
   * @param {History} history
   */
  keep(history) {
    const { game, slot, line } = history;
    const key = this.#keyOf(game, slot);
    this.#known.set(key, { history, text: this.#known.get(key)?.text ?? null });
    this.#unsaved.add(history);
    if (line.dealt) this.#bests.set(game, Math.max(this.best(game), line.last.score));
  }

  save() {
    for (const history of this.#unsaved) {
      const { game, slot } = history;
      const key = this.#keyOf(game, slot);
      // Another tab may have done better meanwhile.
      const best = Math.max(this.best(game), this.#savedBest(game));
      this.#bests.set(game, best);
      this.#write(this.#keyOf(game, "best"), best);
      if (slot !== OWN && slot !== FOLLOW) this.#makeRoom(key);
      // Where storage is too full for the moves, the board alone may fit.
      const board = { best, ...storedState(history.line.last) };
      this.#write(key, { ...board, ...storedMoves(history) }) ||
        this.#write(key, { ...board, dealt: history.line.dealt });
      this.#known.set(key, { history, text: this.#read(key) });
    }
    this.#unsaved.clear();
  }

  /** @param {Game} game */
  best(game) {
    const best =
      this.#bests.get(game) ?? Math.max(countOf(this.#parse(this.#keyOf(game, OWN))?.best), this.#savedBest(game));
    this.#bests.set(game, best);
    return best;
  }

  /**
   * Returns a choice that the player made.
   * @param {string} name
   * @returns {unknown}
   */
  recall(name) {
    return this.#parse(`${this.#prefix} ${name}`);
  }

  /**
   * @param {string} name
   * @param {unknown} choice
   */
  remember(name, choice) {
    this.#write(`${this.#prefix} ${name}`, choice);
  }

  /** @param {Game} game */
  #savedBest(game) {
    return countOf(this.#parse(this.#keyOf(game, "best")));
  }

  /** @param {string} newest the key of a game from a seed or a position */
  #makeRoom(newest) {
    const listed = this.recall("side games");
    const keys = [newest, ...(Array.isArray(listed) ? listed.filter((key) => key !== newest) : [])];
    for (const key of keys.splice(SIDE_GAMES)) this.#use((storage) => storage.removeItem(key));
    this.remember("side games", keys);
  }

  /**
   * @param {Game} game
   * @param {string} slot
   */
  #keyOf({ size, rules }, slot) {
    return `${this.#prefix} ${size} ${rules.goal} ${JSON.stringify(rules.spawns ?? rules.fourChance)} ${slot}`.trimEnd();
  }

  /** @param {string} key */
  #parse(key) {
    return this.#use((storage) => JSON.parse(storage.getItem(key) ?? "null"));
  }

  /** @param {string} key */
  #read(key) {
    return this.#use((storage) => storage.getItem(key));
  }

  /**
   * Returns whether it worked.
   * @param {string} key
   * @param {unknown} value
   */
  #write(key, value) {
    return this.#use((storage) => storage.setItem(key, JSON.stringify(value))) !== null;
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} action
   */
  #use(action) {
    try {
      return action(this.#storage());
    } catch {
      return null; // storage is full, damaged or turned off, and the game goes on without it
    }
  }
}

/** @param {unknown} value */
function countOf(value) {
  return isWhole(value, 0, Number.MAX_SAFE_INTEGER) ? value : 0;
}

/** @param {State} state */
function storedState({ cells, score, moves, random }) {
  return { cells: [...cells], score, moves, random };
}

/** @param {History} history */
function storedMoves({ lines, waiting, continued }) {
  const storedLine = (/** @type {Line} */ { start, dealt, turns }) => ({
    ...storedState(start),
    dealt,
    turns: turns.map((turn) => String.fromCharCode(FIRST_CHARACTER + turn)).join(""),
  });
  return { lines: lines.map(storedLine), waiting: waiting?.turn.move, continued };
}

/**
 * A saved game holds its last board, and its lines if there was room. The first release saved the board alone.
 * @param {Game} game
 * @param {string} slot
 * @param {string | null} text
 */
function parseHistory(game, slot, text) {
  for (const whole of [true, false]) {
    try {
      const saved = JSON.parse(text ?? "");
      const lines = (whole ? saved.lines : [saved]).map((/** @type {object} */ line) => parseLine(game, line));
      const history = new History(slot, lines);
      if (whole && isWhole(saved.waiting, 0, 3)) history.slide(saved.waiting);
      history.continued &&= saved.continued !== false;
      return history;
    } catch {
      // Nothing is saved, or nothing of use.
    }
  }
  return null;
}

/**
 * @param {Game} game
 * @param {object} saved
 */
function parseLine(game, saved) {
  const { cells, score, moves, random, dealt = true, turns = "" } = Object(saved);
  if ([score, moves, random].some((count) => countOf(count) !== count)) throw new RangeError("a count is damaged");
  const line = new Line(
    game,
    { cells: readBoard(cells, game.rules, { exponents: true }), score, moves, random },
    dealt,
  );
  for (let i = 0; i < turns.length; i++) line.add(stepOf(turns.charCodeAt(i) - FIRST_CHARACTER));
  return line;
}
