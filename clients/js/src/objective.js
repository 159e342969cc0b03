// What a model plays for. Every operation is rounded to float32, in the order of the Go program.

/** @import { Rules } from "../api.js" */
/** @import { Position } from "./board.js" */
/** @import { Output } from "./output.js" */
import { exponentOf } from "./board.js";
import { SMALLEST_GAP } from "./downgrade.js";
import { checkMetadata, show } from "./errors.js";
import { Phases } from "./phases.js";
import { potentialOf } from "./potential.js";

const { fround } = Math;

export class Objective {
  /**
   * @param {Record<string, unknown>} spec
   * @param {Rules} rules
   */
  constructor({ kind, goal, downgrade = 0, downgrade_gap: gap = 0, phases, terms, output }, rules) {
    checkMetadata(kind === "score" || kind === "risk", `the objective is ${show(kind)}, not "score" or "risk"`);
    checkMetadata(typeof goal === "number" && exponentOf(goal) >= 0, `the objective's goal is ${show(goal)}`);
    checkMetadata(
      typeof downgrade === "number" && (downgrade === 0 || (exponentOf(downgrade) > 0 && kind === "score" && !goal)),
      `downgrade is ${show(downgrade)}: it must be a tile, and is for kind score without a goal`,
    );
    checkMetadata(
      typeof gap === "number" && (gap === 0 || (exponentOf(gap) > 0 && gap >= SMALLEST_GAP && gap < downgrade)),
      `downgrade_gap is ${show(gap)}: it must be a tile from ${SMALLEST_GAP} up, and below downgrade`,
    );
    /** The tile from which large tiles are halved, or 0. */
    this.downgrade = downgrade;
    /** The smallest missing tile that downgrading closes, or 0 for its default. */
    this.downgradeGap = gap;
    /** @type {"score" | "risk"} */
    this.kind = kind;
    this.rules = rules;
    /** The tile after which nothing counts. */
    this.goal = goal || Infinity;
    this.phases = new Phases(phases);
    checkMetadata(
      Array.isArray(terms) && terms.length === this.phases.count,
      `there must be terms for each of ${this.phases.count} phases`,
    );
    let milestones = 0;
    this.terms = terms.map(readTerms).map((own, phase) => {
      milestones = phase === 0 ? 0 : fround(milestones + own.milestone);
      return { ...own, milestones };
    });
    const { logistic, low, high } = Object(output);
    /** @type {Output} */
    this.output = { logistic: logistic === true, low: readNumber("low", low), high: readNumber("high", high) };
  }

  /**
   * Returns the terms of an afterstate's phase.
   * @param {Uint8Array} after
   */
  termsOf(after) {
    return this.terms[this.phases.of(after)];
  }

  /**
   * Returns a move's gain plus the discounted value of its afterstate.
   * @param {Position} position
   * @param {number} move
   * @param {number | null} value null for a move that ends the game
   */
  worth(position, move, value) {
    const after = position.after[move];
    const terms = this.termsOf(after);
    let gain = fround(fround(fround(terms.score * fround(position.points[move])) + terms.survival) + terms.milestones);
    if (value === null) return gain;
    if (terms.hasPotential)
      gain = fround(gain + fround(terms.discount * potentialOf(terms.potential, after, this.rules)));
    return fround(gain + fround(terms.discount * value));
  }

  /**
   * Returns what the step that follows an afterstate pays back.
   * @param {Uint8Array} after
   */
  owed(after) {
    const { milestones, hasPotential, potential } = this.termsOf(after);
    return hasPotential ? fround(milestones + potentialOf(potential, after, this.rules)) : milestones;
  }

  /**
   * Stands in for the worth of the best move when the new tile on an afterstate leaves none.
   * @param {Uint8Array} after
   */
  loss(after) {
    const { milestones, lossPenalty } = this.termsOf(after);
    return fround(milestones - lossPenalty);
  }
}

/** @param {unknown} stored */
function readTerms(stored) {
  /** @type {(from: unknown, key: string) => number} */
  const read = (from, key) => readNumber(key, Object(from)[key]);
  const weights = Object(stored).potential;
  const potential = {
    smoothness: read(weights, "smoothness"),
    monotonicity: read(weights, "monotonicity"),
    empty: read(weights, "empty"),
    corner: read(weights, "corner"),
  };
  const discount = read(stored, "discount");
  checkMetadata(discount > 0 && discount <= 1, `discount is ${discount}: it must be above 0 and at most 1`);
  return {
    score: read(stored, "score"),
    survival: read(stored, "survival"),
    milestone: read(stored, "milestone"),
    lossPenalty: read(stored, "loss_penalty"),
    discount,
    potential,
    hasPotential: Object.values(potential).some((weight) => weight !== 0),
  };
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function readNumber(name, value) {
  checkMetadata(typeof value === "number" && Number.isFinite(fround(value)), `${name} is ${show(value)}, not a number`);
  return fround(value);
}
