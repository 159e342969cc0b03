// One of the site's agents: how far it has loaded, and its answers, from the worker or through the server.

/** @import { Advice, GradedMove, Move } from "../api.js" */
/** @import { Progress } from "./download.js" */
/** @import { Game, State } from "./game.js" */
/** @import { Depth, Offer } from "./settings.js" */
/** @import { WorkerLink } from "./worker-link.js" */
import { tileOf } from "../src/board.js";
import { ModelError, messageOf } from "../src/errors.js";
import { gradeMove, gradingDepth } from "../src/grade.js";
import { download } from "./download.js";

/** A hint waits so long for a model, before another agent stands in. */
const PATIENCE_MS = 1000;
/** The wait after a failed download, which doubles each time. */
const FIRST_WAIT_MS = 2000;
/** What a bad connection can do to a file. Any other fault would be there next time too. */
const TRANSIENT = ["cut-short", "damaged", "not-a-model"];

/**
 * A move to be graded.
 * @typedef {{state: State, played: Move, next: State, inferred: boolean, hintDepth?: Depth}} Played
 */

export class Adviser {
  /** @type {"loading" | "waiting" | "ready" | "failed"} */
  status = "loading";
  /** @type {Progress} */
  progress = { received: 0, total: 0 };
  /** Why the last try failed. */
  problem = "";
  /** How long it is from that try to the next. */
  waitMs = FIRST_WAIT_MS / 2;
  /** Whether it has taken long enough for the player to be told. */
  late = false;
  #link;
  #onChange;
  #agent = 0;
  #timer = 0;

  /**
   * @param {Offer} offer
   * @param {WorkerLink} link
   * @param {() => void} onChange
   */
  constructor(offer, link, onChange) {
    this.offer = offer;
    this.#link = link;
    this.#onChange = onChange;
    /** Settles when the first try to load it has ended, either way. */
    this.tried = this.#load();
    const overdue = new Promise((resolve) => offer.model && setTimeout(resolve, PATIENCE_MS));
    /** Settles when a hint should wait no longer. */
    this.patience = Promise.race([this.tried, overdue]).then(() => {
      this.late = true;
      onChange();
    });
  }

  get onServer() {
    return this.offer.model === "";
  }

  /**
   * Returns the depth that the player chose if this agent offers it, and otherwise its own.
   * @param {Depth | undefined} wish
   */
  depthFor(wish) {
    return wish !== undefined && this.offer.depths.includes(wish) ? wish : this.offer.depth;
  }

  /** Tries again now, if it is waiting to. */
  retry() {
    if (this.status === "waiting") this.#load();
  }

  /**
   * Returns null if the agent cannot read the board.
   * @param {Game} game
   * @param {State} state
   * @param {Depth | undefined} wish
   * @returns {Promise<Advice | null>}
   */
  advise(game, state, wish) {
    if (this.onServer) return this.#askServer(state, wish);
    const options = { ...optionsOf(game), depth: this.depthFor(wish) };
    return this.#link.call("advise", { agent: this.#agent, board: tilesOf(state), options });
  }

  /**
   * Returns null if the agent cannot read the board.
   * @param {Game} game
   * @param {Played} move
   * @returns {Promise<GradedMove | null>}
   */
  async grade(game, { state, played, next, inferred, hintDepth }) {
    if (!this.onServer) {
      const turn = { next: tilesOf(next), inferred, hintDepth: this.depthFor(hintDepth) };
      return this.#link.call("grade", {
        agent: this.#agent,
        board: tilesOf(state),
        options: optionsOf(game),
        played,
        turn,
      });
    }
    const depth = this.depthFor(gradingDepth("risk", game.rules));
    const advice = await this.#askServer(state, depth);
    const hints =
      this.depthFor(hintDepth) === depth || advice.move === played ? [] : [await this.#askServer(state, hintDepth)];
    return gradeMove(advice, played, advice.unit, hints);
  }

  async #load() {
    const { agent: name, model, rules } = this.offer;
    clearTimeout(this.#timer);
    Object.assign(this, { status: "loading", progress: { received: 0, total: 0 } });
    try {
      if (!this.onServer) {
        this.#link.start();
        const bytes = model ? await this.#download(model) : undefined;
        this.#agent = await this.#link.call("load", { name, rules, bytes }, bytes && [bytes]);
      }
      this.status = "ready";
    } catch (error) {
      this.problem = messageOf(error);
      this.status = error instanceof ModelError && !TRANSIENT.includes(error.code) ? "failed" : "waiting";
      this.waitMs *= 2;
      if (this.status === "waiting") this.#timer = setTimeout(() => this.retry(), this.waitMs);
    }
    queueMicrotask(this.#onChange);
  }

  /** @param {string} address */
  #download(address) {
    queueMicrotask(this.#onChange);
    const onProgress = (/** @type {Progress} */ progress) => {
      this.progress = progress;
      this.#onChange();
    };
    // The browser may have kept the bad copy.
    return download(address, onProgress, { cache: this.problem ? "reload" : "no-cache" });
  }

  /**
   * @param {State} state
   * @param {Depth | undefined} wish
   * @returns {Promise<Advice>}
   */
  async #askServer(state, wish) {
    const depth = this.offer.depths.length > 0 ? this.depthFor(wish) : undefined;
    const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify({ board: tilesOf(state), depth })];
    const response = await fetch("v1/move", { method: "POST", headers, body }).catch(() => {
      throw new Error("The server does not answer: is `rl2048 play` still running?");
    });
    const answer = await response.json().catch(() => {
      throw new Error('settings.json: "model" is empty, but this server has no move API');
    });
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }
}

/** @param {State} state */
function tilesOf({ cells }) {
  return Array.from(cells, tileOf);
}

/** @param {Game} game */
function optionsOf({ rules: { goal, fourChance, spawns } }) {
  return { goal, fourChance, spawns };
}
