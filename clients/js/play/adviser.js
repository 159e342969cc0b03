// Asks one agent: in a worker if the browser can play it, and otherwise through the server.

/** @import { Advice } from "../api.js" */
/** @import { Game, State } from "./game.js" */
/** @import { Depth, Offer } from "./settings.js" */
/** @import { Answer, Request } from "./worker.js" */
import { tileOf } from "../src/board.js";
import { gradingDepth } from "../src/grade.js";

export class Adviser {
  /** @type {"loading" | "ready" | "failed"} */
  status = "loading";
  /** @type {Worker | null} */
  #worker = null;
  /**
   * Those who wait for the worker, which answers in order.
   * @type {{resolve: (answer: Answer) => void, reject: (error: Error) => void}[]}
   */
  #waiting = [];

  /** @param {Offer} offer */
  constructor(offer) {
    this.offer = offer;
    /** The depth that the player has chosen. */
    this.depth = offer.depth;
    /** A model with shaped rewards shows plain values, but grades by its objective. */
    this.gradingUnit = offer.unit;
    this.ready = this.#load();
  }

  get gradingDepth() {
    const depth = gradingDepth(this.gradingUnit, this.offer.rules);
    return this.onServer && !this.offer.depths.includes(depth) ? this.offer.depth : depth;
  }

  get onServer() {
    return this.#worker === null;
  }

  /**
   * @param {Game} game
   * @param {State[]} states
   * @param {Depth} depth
   * @returns {Promise<Advice[]>}
   */
  async advise({ rules: { goal, fourChance, spawns } }, states, depth) {
    await this.ready;
    const boards = states.map(({ cells }) => Array.from(cells, tileOf));
    if (!this.onServer) return (await this.#askWorker({ boards, options: { depth, goal, fourChance, spawns } })).advice;
    const answers = [];
    for (const board of boards)
      answers.push(await askServer(this.offer.depths.length > 0 ? { board, depth } : { board }));
    return answers;
  }

  async #load() {
    const { offer } = this;
    try {
      const model = offer.model && new URL(offer.model, document.baseURI).href;
      if (model !== "") this.gradingUnit = (await this.#startWorker({ ...offer, model })).unit;
      this.status = "ready";
    } catch (error) {
      this.status = "failed";
      throw error;
    }
  }

  /** @param {Offer} offer */
  #startWorker(offer) {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      const asker = this.#waiting.shift();
      if (typeof data === "string") asker?.reject(new Error(data));
      else asker?.resolve(data);
    };
    this.#worker.onerror = () => {
      for (const { reject } of this.#waiting.splice(0)) reject(new Error("the agent's worker did not start"));
    };
    return this.#askWorker({ offer });
  }

  /**
   * @param {Request} request
   * @returns {Promise<Answer>}
   */
  #askWorker(request) {
    this.#worker?.postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }
}

/**
 * @param {object} request
 * @returns {Promise<Advice>}
 */
async function askServer(request) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("v1/move", { method: "POST", headers, body: JSON.stringify(request) }).catch(() => {
    throw new Error("the server does not answer: is `rl2048 play` still running?");
  });
  const answer = await response.json().catch(() => {
    throw new Error('settings.json: "model" is empty, but this server has no move API');
  });
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
