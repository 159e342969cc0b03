// The site's game on each size of board, and which of its agents answers a question about a board.

/** @import { Size } from "../src/board.js" */
/** @import { Played } from "./adviser.js" */
/** @import { State } from "./game.js" */
/** @import { Depth, Offer, Settings } from "./settings.js" */
import { readSize, spawnsOf, tileOf } from "../src/board.js";
import { goalFor } from "../src/index.js";
import { Adviser } from "./adviser.js";
import { Game } from "./game.js";
import { WorkerLink } from "./worker-link.js";

/** @type {Omit<Offer, "rules">} */
const BASELINE = { agent: "expectimax", model: null, depths: [1, 2, 3, "auto"], depth: "auto", judges: true };

/**
 * Which agents a question is for.
 * @typedef {object} Occasion
 * @property {Game} game
 * @property {boolean} pastWin
 * @property {boolean} judging in a review, where only agents that are fit to judge speak
 */

/**
 * @template T
 * @typedef {object} Answer
 * @property {T} value
 * @property {Adviser} adviser who gave it
 * @property {Adviser} [missing] one who would have, but has not loaded
 * @property {Adviser} [blind] one who would have, but cannot read the board
 */

/** It sends a "change" event as agents load, or fail to. */
export class Roster extends EventTarget {
  /** @type {Offer[]} */
  #offers;
  #link;
  /** @type {Map<string, Game>} */
  #games = new Map();
  /** @type {Map<string, Offer>} */
  #baselines = new Map();
  /** @type {Map<Offer, Adviser>} */
  #advisers = new Map();

  /** @param {Settings} settings */
  constructor(settings, link = new WorkerLink()) {
    super();
    this.#offers = [settings, ...settings.otherModels];
    this.#link = link;
    /** The game that the site was made for. */
    this.home = new Game(settings.rules);
    this.#games.set(this.home.size, this.home);
  }

  /** The agents that have been asked for, and have kept the player waiting. */
  get delayed() {
    return [...this.#advisers.values()].filter(({ status, late }) => late && status !== "ready");
  }

  /**
   * Returns the site's game on a board of any size. Its goal is that of the site's model of that size, if it has one.
   * @param {Size} size
   */
  gameOf({ rows, columns }) {
    const name = `${rows}x${columns}`;
    let game = this.#games.get(name);
    if (!game) {
      const [size, { rules }] = [readSize(rows, columns), this.home];
      const largestNew = Math.max(...spawnsOf(rules).map(({ exponent }) => tileOf(exponent)));
      const own = this.#offersFor(size).find((offer) => offer.rules.goal > largestNew);
      const goal = own?.rules.goal ?? goalFor({ ...rules, ...size });
      game = new Game({ ...rules, ...size, goal });
      this.#games.set(name, game);
    }
    return game;
  }

  /**
   * Returns the agent that is asked first. Nothing is fetched for an agent before it is needed.
   * @param {Occasion} occasion
   */
  leader(occasion) {
    return this.#adviserOf(this.#lineUp(occasion)[0]);
  }

  /**
   * @param {Occasion} occasion
   * @param {State} state
   * @param {Depth | undefined} depth
   */
  advise(occasion, state, depth) {
    return this.#ask(occasion, "patience", (adviser) => adviser.advise(occasion.game, state, depth));
  }

  /**
   * Grades a move. Unlike a hint, it waits for a judge whose download is going well.
   * @param {Game} game
   * @param {Played} move
   */
  grade(game, move) {
    const occasion = { game, pastWin: game.isWon(move.state), judging: true };
    return this.#ask(occasion, "tried", (adviser) => adviser.grade(game, move));
  }

  retry() {
    for (const adviser of this.#advisers.values()) adviser.retry();
  }

  /**
   * Returns the answer of the first agent that has loaded and can read the board.
   * @template T
   * @param {Occasion} occasion
   * @param {"patience" | "tried"} wait
   * @param {(adviser: Adviser) => Promise<T | null>} ask
   * @returns {Promise<Answer<T>>}
   */
  async #ask(occasion, wait, ask) {
    /** @type {Pick<Answer<T>, "missing" | "blind">} */
    const passed = {};
    for (const offer of this.#lineUp(occasion)) {
      // A second download would only slow the first.
      if (passed.missing && offer.model && !this.#advisers.has(offer)) continue;
      const adviser = this.#adviserOf(offer);
      await adviser[wait];
      if (adviser.status !== "ready") {
        passed.missing ??= adviser;
        continue;
      }
      const value = await ask(adviser);
      if (value !== null) return { value, adviser, ...passed };
      passed.blind ??= adviser;
    }
    throw new Error("No agent has loaded yet.");
  }

  /** @param {Occasion} occasion */
  #lineUp({ game, pastWin, judging }) {
    const offers = this.#offersFor(game.rules).filter(({ judges }) => judges || !judging);
    const baseline = this.#baselines.get(game.size) ?? { ...BASELINE, rules: game.rules };
    this.#baselines.set(game.size, baseline);
    const relief = pastWin ? offers.filter(({ afterWin }) => afterWin) : [];
    return [...relief, ...offers.filter(({ afterWin }) => !afterWin), baseline];
  }

  /** @param {Size} size */
  #offersFor({ rows, columns }) {
    return this.#offers.filter(({ rules }) => rules.rows === rows && rules.columns === columns);
  }

  /** @param {Offer} offer */
  #adviserOf(offer) {
    const adviser =
      this.#advisers.get(offer) ?? new Adviser(offer, this.#link, () => this.dispatchEvent(new Event("change")));
    this.#advisers.set(offer, adviser);
    return adviser;
  }
}

/**
 * Whether an answer came from a stand-in for an agent that has loaded since.
 * @param {Pick<Answer<unknown>, "missing">} answer
 */
export function isSuperseded({ missing }) {
  return missing?.status === "ready";
}
