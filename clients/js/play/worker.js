// Loads an agent and searches, off the main thread. It answers each message with an Answer, or an error's text.

/** @import { Advice, Agent, Options, Unit } from "../api.js" */
/** @import { Offer } from "./settings.js" */
import { messageOf } from "../src/errors.js";
import { baseline, load } from "../src/index.js";

/** @typedef {{offer: Offer} | {boards: number[][], options: Options}} Request */
/** @typedef {{unit: Unit, advice: Advice[]}} Answer */

/** @type {Agent} */
let agent;

addEventListener("message", async (event) => {
  /** @type {Request} */
  const request = event.data;
  try {
    if ("offer" in request) agent = await loadOffer(request.offer);
    const advice = "boards" in request ? request.boards.map((board) => agent.advise(board, request.options)) : [];
    postMessage({ unit: agent.unit, advice });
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
