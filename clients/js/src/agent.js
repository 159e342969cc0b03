// The public face of a player: it reads boards and options as callers give them.

/** @import { Agent, Board, LoadOptions, Options } from "../api.js" */
/** @import { Model } from "./model.js" */
/** @import { Settings } from "./player.js" */
import { readGoal } from "./board.js";
import { checkOptions, isWhole, show } from "./errors.js";
import { readBoard } from "./input.js";
import { gradeTurn } from "./judge.js";
import { Player } from "./player.js";
import { MAX_DEPTH } from "./search.js";
import { MAX_SKILL, readSeed, readSkill } from "./skill.js";
import { readChance, readSpawns } from "./spawns.js";

/**
 * @param {Model} model
 * @param {LoadOptions} defaults
 * @param {string} usualName
 * @returns {Agent}
 */
export function createAgent(model, defaults, usualName) {
  const { rules, objective, kind, dtype } = model;
  const { goal, fourChance, spawns } = rules;
  const layout = { exponents: false, columnMajor: false };
  const usual = { depth: undefined, goal, fourChance, spawns, skill: MAX_SKILL, seed: 1, handOver: true, ...layout };
  checkOptions(defaults, [...Object.keys(usual), "name"], "{depth: 2}");
  const { name, ...own } = defaults;
  const base = override(usual, own);
  const player = new Player(model, String(name ?? usualName));

  /**
   * @param {Board} board
   * @param {Options} [options]
   */
  function ask(board, options = {}) {
    const settings = override(base, options);
    return { speaker: player.speakerFor(readBoard(board, rules, settings), settings), settings };
  }

  /** @type {Agent["bestMove"]} */
  function bestMove(board, options) {
    const { speaker, settings } = ask(board, options);
    return speaker.rate(settings);
  }

  /** @type {Agent["advise"]} */
  function advise(board, options) {
    const { speaker, settings } = ask(board, options);
    return speaker.advise(settings);
  }

  /** @type {Agent["reads"]} */
  function reads(board, options = {}) {
    const settings = override(base, options);
    return player.own.look(readBoard(board, rules, settings), settings);
  }

  /** @type {Agent["grade"]} */
  function grade(board, played, options = {}) {
    checkOptions(options, [...Object.keys(base), "next", "inferred", "hintDepth"], "{depth: 2}");
    const { next, inferred, hintDepth, ...others } = options;
    const settings = override(base, others);
    const read = (/** @type {Board} */ given) => readBoard(given, rules, settings);
    const hinted = hintDepth === undefined ? {} : { hintDepth: override(base, { depth: hintDepth }).depth };
    return gradeTurn(
      player,
      { cells: read(board), played, inferred, ...hinted, ...(next && { next: read(next) }) },
      settings,
    );
  }

  const { unit } = player.own;
  return Object.freeze({ rules, objective: objective.kind, kind, dtype, unit, bestMove, advise, reads, grade });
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
  if (depth !== undefined && depth !== "auto" && !isWhole(depth, 1, MAX_DEPTH)) {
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
    handOver: options.handOver ?? base.handOver,
    exponents: options.exponents ?? base.exponents,
    columnMajor: options.columnMajor ?? base.columnMajor,
  };
}
