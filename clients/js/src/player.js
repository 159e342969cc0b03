// Who rates a board, how deep, at what skill and in what unit. This file mirrors internal/player, and a test holds the two to the same advice.

/** @import { Advice, Options, Unit } from "../api.js" */
/** @import { Model } from "./model.js" */
import { AUTO_DOWNGRADE, deepen } from "./auto.js";
import { baselineModel } from "./baseline.js";
import { largestTile, MOVES, Position, tileOf } from "./board.js";
import { downgrade } from "./downgrade.js";
import { ModelError } from "./errors.js";
import { best, Search } from "./search.js";
import { misjudge } from "./skill.js";

/** The name, and the kind, of the agent that needs no model. */
export const BASELINE = "expectimax";

/** @typedef {Required<Omit<Options, "spawns" | "depth">> & Pick<Options, "spawns" | "depth">} Settings */

/** A model, and the baseline that stands in where the model cannot read a board. */
export class Player {
  /** @type {Speaker | undefined} */
  #standIn;

  /**
   * @param {Model} model
   * @param {string} name
   */
  constructor(model, name) {
    this.own = new Speaker(model, name);
  }

  /**
   * Returns who rates a board. It has looked at the board, and is ready to rate it.
   * @param {ArrayLike<number>} cells
   * @param {Settings} settings
   */
  speakerFor(cells, settings) {
    if (this.own.look(cells, settings) || !settings.handOver) return this.own;
    this.#standIn ??= new Speaker(baselineModel(this.own.model.rules), BASELINE);
    this.#standIn.look(cells, settings);
    return this.#standIn;
  }
}

class Speaker {
  /**
   * @param {Model} model
   * @param {string} name
   */
  constructor(model, name) {
    const { rules, kind, objective } = model;
    this.model = model;
    this.name = name;
    this.unit = kind === BASELINE ? "value" : unitOf(objective);
    /** @type {number | "auto"} */
    this.depth = kind === BASELINE ? "auto" : 1;
    this.thorough = kind === "ntuple" && objective.kind === "score";
    this.autoDowngrade = this.thorough && rules.rows === 4 && rules.columns === 4 ? AUTO_DOWNGRADE : 0;
    this.search = new Search(model);
    this.position = new Position(rules);
    this.halved = new Position(rules);
    /** The position as the model is shown it. */
    this.shown = this.position;
    /** The tile from which its large tiles are halved, or 0. */
    this.downgrade = 0;
    this.worths = new Float32Array(MOVES.length);
  }

  /**
   * Takes a board, and returns whether the model tells apart all its tiles and those that its moves make.
   * @param {ArrayLike<number>} cells
   * @param {Settings} settings
   */
  look(cells, { depth, goal }) {
    const { position, search, model } = this;
    const { objective } = model;
    position.cells.set(cells);
    search.engine.look(position);
    this.downgrade = objective.downgrade || (depth === "auto" ? this.autoDowngrade : 0);
    const halved = downgrade(position.cells, this.downgrade, objective.downgradeGap);
    this.shown = halved ? this.halved : position;
    if (halved) {
      this.halved.cells.set(halved);
      search.engine.look(this.halved);
    }
    const held = largestTile(this.shown.cells);
    if (held !== model.largestTile) return held < model.largestTile;
    // It need not read a tile whose making ends its game.
    const made = Math.max(...this.shown.after.map(largestTile));
    return made <= held || made === objective.goal || (objective.kind === "risk" && made === goal);
  }

  /**
   * Rates the moves of the board that it has looked at, and returns the best.
   * @param {Settings} settings
   */
  rate(settings) {
    const { position, shown, search, worths } = this;
    if (position.legal === 0) return null;
    const { depth = this.depth } = settings;
    search.playFor(settings.goal);
    search.rate(shown, 1, 1, worths);
    if (depth !== 1) {
      search.begin(shown, worths, settings);
      if (depth === "auto") deepen(search, shown, worths, this.thorough);
      else search.rate(shown, depth, 1, worths);
    }
    if (worths.some((worth, move) => position.legal & (1 << move) && !Number.isFinite(worth))) {
      throw new ModelError(
        "not-finite",
        "the model gives a value that is not a finite number: its weights are too large",
      );
    }
    misjudge(worths, position, this.model.rules, settings.skill, settings.seed);
    return MOVES[best(worths)];
  }

  /**
   * Is `rate`, with the outcome of each move.
   * @param {Settings} settings
   * @returns {Advice}
   */
  advise(settings) {
    const { position, worths } = this;
    /** @type {Advice["moves"]} */
    const moves = { up: null, right: null, down: null, left: null };
    const chosen = this.rate(settings);
    const halved = this.downgrade !== 0 && largestTile(position.cells) >= this.downgrade;
    let { unit } = this;
    for (const [move, name] of MOVES.entries()) {
      if ((position.legal & (1 << move)) === 0) continue;
      const after = Array.from(position.after[move], tileOf);
      moves[name] = { after, reward: position.points[move], value: worths[move] };
      // An estimate that has failed, or the points of a game with halved tiles.
      if (unit === "points" && (worths[move] < 0 || halved)) unit = "value";
    }
    return { move: chosen, moves, by: this.name, unit };
  }
}

/**
 * With shaping, a value is neither a chance nor points. Nor is it points if they are discounted, end at a goal, or come from halved tiles.
 * @param {Model["objective"]} objective
 * @returns {Unit}
 */
function unitOf({ kind, goal, downgrade, terms }) {
  if (terms.some((own) => own.hasPotential || own.survival || own.milestone)) return "value";
  if (kind === "risk") return terms.every((own) => own.lossPenalty === 1) ? "risk" : "value";
  const plain = terms.every((own) => own.score === 1 && own.discount === 1 && own.lossPenalty === 0);
  return plain && goal === Infinity && !downgrade ? "points" : "value";
}
