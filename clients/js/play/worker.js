// Loads an agent and searches, off the main thread. It answers each message with a list of advice, or an error's text.

/** @import { Agent, Options } from "../api.js" */
/** @import { Offer } from "./settings.js" */
import { messageOf } from "../src/errors.js";
import { baseline, load } from "../src/index.js";

/** @typedef {{offer: Offer} | {boards: number[][], options: Options}} Request */

/** @type {Agent} */
let agent;

addEventListener("message", async (event) => {
  /** @type {Request} */
  const request = event.data;
  try {
    if ("offer" in request) agent = await loadOffer(request.offer);
    postMessage("boards" in request ? request.boards.map((board) => agent.advise(board, request.options)) : []);
  } catch (error) {
    postMessage(messageOf(error));
  }
});

/** @param {Offer} offer */
async function loadOffer({ model, rules, unit }) {
  if (model === null) return baseline(rules);
  const loaded = await load(model).catch((error) => {
    throw new Error(`settings.json: "model": ${messageOf(error)}`);
  });
  const [wanted, own] = [rules, loaded.rules].map(({ rows, columns }) => `${rows}x${columns}`);
  if (wanted !== own) throw new Error(`settings.json: "rules" are for a ${wanted} board, but the model plays ${own}`);
  if (unit !== "value" && (unit === "risk") !== (loaded.objective === "risk")) {
    throw new Error(`settings.json: "unit" is "${unit}", but the model estimates the ${loaded.objective}`);
  }
  return loaded;
}
