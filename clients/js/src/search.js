// Expectimax, with the arithmetic of agent/search/expectimax.go.

/** @import { Model } from "./model.js" */
import { Engine, MOVES, Position } from "./board.js";
import { applyOutput } from "./output.js";
import { Transpositions } from "./transpositions.js";

const { fround } = Math;

export const MAX_DEPTH = 8;
/** Lines less likely than this are not searched further. */
const CUTOFF = fround(1e-5);
const DREAD_MARGIN = 16;

/**
 * Returns the move of the highest worth; among equals, the lowest numbered.
 * @param {Float32Array} worths
 */
export function best(worths) {
  return worths.indexOf(Math.max(...worths));
}

export class Search {
  known = new Transpositions();
  /** The chances of a 2 and of a 4. */
  chances = new Float32Array(2);
  /** Lowers the worth of losing for a network whose values lie below it. */
  dread = 0;
  /** Room for the position that is being searched at each depth. */
  levels = Array.from({ length: MAX_DEPTH + 1 }, () => ({
    child: new Position(),
    worths: new Float32Array(MOVES.length),
    sums: new Float32Array(2),
  }));

  /** @param {Model} model */
  constructor({ rules, objective, network }) {
    this.engine = new Engine(rules);
    this.objective = objective;
    this.network = network;
  }

  /**
   * Prepares the search of a position whose one-ply worths are known.
   * @param {Position} position
   * @param {Float32Array} worths
   * @param {number} fourChance
   */
  begin(position, worths, fourChance) {
    this.known.forget();
    this.chances.set([1 - fround(fourChance), fourChance]);
    const perPoint = Math.min(...this.objective.terms.map((terms) => terms.score));
    let below = 0;
    for (let move = 0; move < MOVES.length && !this.objective.output.logistic; move++) {
      if (position.legal & (1 << move)) {
        const short = fround(this.objective.loss(position.after[move]) - worths[move]);
        below = Math.max(below, fround(short + fround(perPoint * position.points[move])));
      }
    }
    this.dread = fround(DREAD_MARGIN * below);
  }

  /**
   * Sets the worths of some moves of a position that is reached with some probability.
   * @param {Position} position
   * @param {number} moves a bit for each move to rate; the others get minus infinity
   * @param {number} depth
   * @param {number} probability
   * @param {Float32Array} worths
   */
  rate(position, moves, depth, probability, worths) {
    const { objective } = this;
    for (let move = 0; move < MOVES.length; move++) {
      if ((moves & (1 << move)) === 0) worths[move] = -Infinity;
      else if (objective.ends(position, move)) worths[move] = objective.worth(position, move, null);
      else worths[move] = objective.worth(position, move, this.value(position.after[move], depth, probability));
    }
  }

  /**
   * @param {Uint8Array} after
   * @param {number} depth
   * @param {number} probability
   */
  value(after, depth, probability) {
    if (depth === 1) return applyOutput(this.objective.output, this.network(after));
    let value = this.known.find(after, depth);
    if (value === undefined) {
      value = this.expand(after, depth, probability);
      this.known.store(after, depth, value);
    }
    return value;
  }

  /**
   * Returns an afterstate's value by searching each position that can follow it.
   * @param {Uint8Array} after
   * @param {number} depth
   * @param {number} probability
   */
  expand(after, depth, probability) {
    const { engine, objective, chances } = this;
    const { child, worths, sums } = this.levels[depth];
    const empty = engine.countEmpty(after);
    // A lost position has only illegal moves, so this floor is its worth.
    const lost = fround(objective.loss(after) - this.dread);
    sums.fill(0);
    child.cells.set(after);
    for (const cell of engine.cells) {
      if (after[cell] !== 0) continue;
      for (let tile = 0; tile < chances.length; tile++) {
        if (chances[tile] === 0) continue;
        const reached = fround(fround(probability * chances[tile]) / empty);
        child.cells[cell] = tile + 1;
        engine.look(child);
        this.rate(child, child.legal, reached < CUTOFF ? 1 : depth - 1, reached, worths);
        sums[tile] += Math.max(worths[0], worths[1], worths[2], worths[3], lost);
      }
      child.cells[cell] = 0;
    }
    const total = fround(fround(chances[0] * sums[0]) + fround(chances[1] * sums[1]));
    return fround(fround(total / empty) - objective.owed(after));
  }
}
