// The site's game on each size of board, and the agent for each.

/** @import { Size } from "../src/board.js" */
/** @import { Line } from "./line.js" */
/** @import { Offer, Settings } from "./settings.js" */
import { largestTile, readSize } from "../src/board.js";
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
  /** @type {Map<string, Offer>} */
  #baselines = new Map();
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
  adviserFor(game, pastWin) {
    const offers = this.#offersFor(game);
    const relay = pastWin && offers.find((offer) => offer.afterWin && this.#advisers.get(offer)?.status !== "failed");
    return this.#adviserOf(relay || (offers.find(({ afterWin }) => !afterWin) ?? this.#baselineFor(game)));
  }

  /**
   * Returns the agent that grades a line, as `rl2048 analyze` picks it: the first model that knows all its tiles, or
   * else one that is a single tile short, or else the baseline.
   * @param {Line} line
   */
  judgeOf({ game, last }) {
    const largest = largestTile(last.turn?.before ?? last.cells);
    // An agent on the server that has no depths is a baseline, and may be no judge at all.
    const models = this.#offersFor(game).filter(({ model, depths }) => model || depths.length > 0);
    const knowing = (/** @type {number} */ tile) => models.find(({ largestTile = Infinity }) => largestTile >= tile);
    return this.#adviserOf(knowing(largest) ?? knowing(largest / 2) ?? this.#baselineFor(game));
  }

  /** @param {Game} game */
  #offersFor({ rules: { rows, columns } }) {
    return this.#offers.filter(({ rules }) => rules.rows === rows && rules.columns === columns);
  }

  /** @param {Game} game */
  #baselineFor({ size, rules }) {
    const offer = this.#baselines.get(size) ?? { ...BASELINE, rules };
    this.#baselines.set(size, offer);
    return offer;
  }

  /** @param {Offer} offer */
  #adviserOf(offer) {
    let adviser = this.#advisers.get(offer);
    if (!adviser) {
      adviser = new Adviser(offer);
      adviser.ready.catch(this.#report).finally(() => this.dispatchEvent(new Event("change")));
      this.#advisers.set(offer, adviser);
    }
    return adviser;
  }
}
