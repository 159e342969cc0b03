// Holds the agents that play in the browser, and searches off the main thread. It answers each message, in order.

/** @import { Agent, GradeOptions, Move, Options, Rules } from "../api.js" */
import { ModelError, messageOf } from "../src/errors.js";
import { baseline, fromBytes } from "../src/index.js";

/** @type {Agent[]} */
const agents = [];

/** A question about a board that the agent cannot read has the answer null. */
const methods = {
  /**
   * Returns the number by which the agent is known.
   * @param {{name: string, rules: Rules, bytes?: ArrayBuffer}} request without bytes it is the baseline
   */
  load({ name, rules, bytes }) {
    const agent = bytes ? fromBytes(bytes, { name }) : baseline(rules);
    const [wanted, own] = [rules, agent.rules].map(({ rows, columns }) => `${rows}x${columns}`);
    if (wanted !== own) throw new Error(`it plays on ${own}, but its "rules" are for ${wanted}`);
    return agents.push(agent) - 1;
  },

  /** @param {{agent: number, board: number[], options: Options}} request */
  advise({ agent, board, options }) {
    return agents[agent].reads(board, options) ? agents[agent].advise(board, options) : null;
  },

  /** @param {{agent: number, board: number[], options: Options, played: Move, turn: GradeOptions}} request */
  grade({ agent, board, options, played, turn }) {
    return agents[agent].reads(board, options) ? agents[agent].grade(board, played, { ...options, ...turn }) : null;
  },
};

/** @typedef {typeof methods} Methods */

addEventListener("message", ({ data: { method, request } }) => {
  try {
    postMessage({ answer: methods[/** @type {keyof Methods} */ (method)](request) });
  } catch (error) {
    postMessage({ error: messageOf(error), code: error instanceof ModelError ? error.code : "invalid" });
  }
});
