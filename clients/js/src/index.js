/** @import * as api from "../api.js" */
import { createAgent } from "./agent.js";
import { baselineModel } from "./baseline.js";
import { readRules } from "./board.js";
import { checkOptions, ModelError } from "./errors.js";
import { readModel } from "./model.js";
import { BASELINE } from "./player.js";
import { nameOf, readSource, viewBytes } from "./source.js";

export { MOVES } from "./board.js";
export { readGames, readVerse } from "./games.js";
export { goalFor } from "./goal.js";
export { GRADES, gradeMove } from "./grade.js";
export { parseBoard } from "./input.js";
export { reviewGame } from "./review.js";
export { chooseMove } from "./skill.js";
export { isVerse } from "./verse.js";
export { ModelError };

const UNNAMED = "model";

/** @type {typeof api.load} */
export async function load(source, defaults = {}) {
  const name = nameOf(source);
  try {
    return createAgent(readModel(viewBytes(await readSource(source))), defaults, name || UNNAMED);
  } catch (error) {
    if (error instanceof ModelError && name) {
      throw new ModelError(error.code, `${name}: ${error.message}`, { cause: error.cause });
    }
    throw error;
  }
}

/** @type {typeof api.fromBytes} */
export function fromBytes(bytes, defaults = {}) {
  return createAgent(readModel(viewBytes(bytes)), defaults, UNNAMED);
}

/** @type {typeof api.baseline} */
export function baseline(rules = {}, defaults = {}) {
  checkOptions(rules, ["rows", "columns", "goal", "fourChance", "spawns"]);
  const { rows = 4, columns = 4, goal = 2048, fourChance = 0.1, spawns } = rules;
  const model = baselineModel(readRules({ rows, columns, goal, four_chance: fourChance, spawns }));
  return createAgent(model, defaults, BASELINE);
}
