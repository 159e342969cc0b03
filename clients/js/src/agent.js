/** @import { Advice, Agent, Options } from "../api.js" */
/** @import { Model } from "./model.js" */
import { AUTO_DOWNGRADE, deepen } from "./auto.js";
import { MOVES, Position, readGoal, tileOf } from "./board.js";
import { downgrade } from "./downgrade.js";
import { checkOptions, isWhole, ModelError, show } from "./errors.js";
import { gradeMove, gradingDepth } from "./grade.js";
import { readBoard } from "./input.js";
import { best, MAX_DEPTH, Search } from "./search.js";
import { MAX_SKILL, misjudge, readSeed, readSkill } from "./skill.js";
import { readChance, readSpawns } from "./spawns.js";

/** @typedef {Required<Omit<Options, "spawns">> & Pick<Options, "spawns">} Settings */

/**
 * @param {Model} model
 * @param {Options} defaults
 * @param {Settings["depth"]} [depth] the depth where neither the defaults nor a call give one
 * @returns {Agent}
 */
export function createAgent(model, defaults, depth = 1) {
  const { rules, objective, kind, dtype } = model;
  const { goal, fourChance, spawns } = rules;
  const usual = { depth, goal, fourChance, spawns, skill: MAX_SKILL, seed: 1, exponents: false, columnMajor: false };
  const base = override(usual, defaults);
  const unit = kind === "expectimax" ? "value" : objective.kind === "risk" ? "risk" : "points";
  const depthToGrade = defaults.depth ?? gradingDepth(unit, rules);
  const search = new Search(model);
  const position = new Position(rules);
  const image = new Position(rules);
  const thorough = kind === "ntuple" && objective.kind === "score";
  const autoDowngrade = thorough && rules.rows === 4 && rules.columns === 4 ? AUTO_DOWNGRADE : 0;
  const worths = new Float32Array(MOVES.length);

  /** @param {number} tile */
  function downgradedFrom(tile) {
    const cells = downgrade(position.cells, tile, objective.downgradeGap);
    if (!cells) return position;
    image.cells.set(cells);
    search.engine.look(image);
    return image;
  }

  /** @type {Agent["bestMove"]} */
  function bestMove(board, options = {}) {
    const settings = override(base, options);
    const { depth } = settings;
    position.cells.set(readBoard(board, rules, settings));
    search.engine.look(position);
    if (position.legal === 0) return null;

    search.playFor(settings.goal);
    const searched = downgradedFrom(objective.downgrade || (depth === "auto" ? autoDowngrade : 0));
    search.rate(searched, 1, 1, worths);
    if (depth !== 1) {
      search.begin(searched, worths, settings);
      if (depth === "auto") deepen(search, searched, worths, thorough);
      else search.rate(searched, depth, 1, worths);
    }
    if (worths.some((worth, move) => position.legal & (1 << move) && !Number.isFinite(worth))) {
      throw new ModelError(
        "not-finite",
        "the model gives a value that is not a finite number: its weights are too large",
      );
    }
    misjudge(worths, position, rules, settings.skill, settings.seed);
    return MOVES[best(worths)];
  }

  /** @type {Agent["advise"]} */
  function advise(board, options) {
    /** @type {Advice} */
    const advice = { move: bestMove(board, options), moves: { up: null, right: null, down: null, left: null } };
    for (const [move, name] of MOVES.entries()) {
      if (position.legal & (1 << move)) {
        const after = Array.from(position.after[move], tileOf);
        advice.moves[name] = { after, reward: position.points[move], value: worths[move] };
      }
    }
    return advice;
  }

  /** @type {Agent["grade"]} */
  function grade(board, played, options = {}) {
    const { depth } = override({ ...base, depth: depthToGrade }, options);
    return gradeMove(advise(board, { ...options, depth, skill: MAX_SKILL }), played, unit);
  }

  return Object.freeze({ rules, objective: objective.kind, kind, dtype, unit, bestMove, advise, grade });
}

/**
 * Returns the new tiles that options ask for, if they do. A table goes before a `fourChance`.
 * @param {Options} options
 * @returns {Pick<Settings, "fourChance" | "spawns"> | undefined}
 */
function newTilesOf({ fourChance, spawns }) {
  if (spawns !== undefined && spawns !== null) return readSpawns(spawns);
  if (fourChance !== undefined && fourChance !== null) return { fourChance: readChance("fourChance", fourChance) };
  return undefined;
}

/**
 * Lays options over others, and checks them.
 * @param {Settings} base
 * @param {Options} options
 * @returns {Settings}
 */
function override(base, options) {
  checkOptions(options, Object.keys(base), "{depth: 2}");
  const given = options.depth ?? base.depth;
  // A form's control gives a number as text.
  const depth = typeof given === "string" && given !== "auto" ? Number(given) : given;
  if (depth !== "auto" && !isWhole(depth, 1, MAX_DEPTH)) {
    throw new RangeError(`depth ${show(given)} is neither "auto" nor a number from 1 to the limit of ${MAX_DEPTH}`);
  }
  const { fourChance, spawns } = newTilesOf(options) ?? base;
  return {
    depth,
    goal: readGoal(options.goal ?? base.goal),
    fourChance,
    spawns,
    skill: readSkill(options.skill ?? base.skill),
    seed: readSeed(options.seed ?? base.seed),
    exponents: options.exponents ?? base.exponents,
    columnMajor: options.columnMajor ?? base.columnMajor,
  };
}
