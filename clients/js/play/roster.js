// The site's game on each size of board, and the agent for each.

/** @import { Size } from "../src/board.js" */
/** @import { Offer, Settings } from "./settings.js" */
import { readSize } from "../src/board.js";
import { Adviser } from "./adviser.js";
import { Game } from "./game.js";

/** @type {Omit<Offer, "rules">} */
const BASELINE = { agent: "expectimax", model: null, depths: [1, 2, 3, "auto"], depth: "auto", unit: "value" };

/** It sends a "change" event when an agent has loaded, or failed to. */
export class Roster extends EventTarget {
  /** @type {Offer[]} */
  #offers;
  #report;
  /** @type {Map<string, Game>} */
  #games = new Map();
  /** @type {Map<Offer, Adviser>} */
  #advisers = new Map();

  /**
   * @param {Settings} settings
   * @param {(error: unknown) => void} report
   */
  constructor(settings, report) {
    super();
    this.#offers = [settings, ...settings.otherModels];
    this.#report = report;
    /** The game that the site was made for. */
    this.home = new Game(settings.rules);
    this.#games.set(this.home.size, this.home);
  }

  /**
   * Returns the site's game on a board of any size.
   * @param {Size} size
   */
  gameOf({ rows, columns }) {
    const name = `${rows}x${columns}`;
    const game = this.#games.get(name) ?? new Game({ ...this.home.rules, ...readSize(rows, columns) });
    this.#games.set(name, game);
    return game;
  }

  /**
   * Returns the agent for a game. Nothing is fetched for it until it is first asked for.
   * @param {Game} game
   * @param {boolean} pastWin
   */
  adviserFor({ rules }, pastWin) {
    const fitting = this.#offers.filter(
      (offer) => offer.rules.rows === rules.rows && offer.rules.columns === rules.columns,
    );
    let offer = fitting.find(({ afterWin }) => afterWin && pastWin) ?? fitting.find(({ afterWin }) => !afterWin);
    if (!offer) {
      offer = { ...BASELINE, rules };
      this.#offers.push(offer);
    }
    let adviser = this.#advisers.get(offer);
    if (!adviser) {
      adviser = new Adviser(offer);
      adviser.ready.catch(this.#report).finally(() => this.dispatchEvent(new Event("change")));
      this.#advisers.set(offer, adviser);
    }
    return adviser;
  }
}
