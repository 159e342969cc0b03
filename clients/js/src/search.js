// Expectimax, with the arithmetic of agent/search/expectimax.go.

/** @import { Model } from "./model.js" */
/** @import { NewTiles } from "./spawns.js" */
import { cellCount, Engine, largestTile, MOVES, Position } from "./board.js";
import { applyOutput } from "./output.js";
import { spawnsOf } from "./spawns.js";
import { slotOf, Transpositions } from "./transpositions.js";

const { fround } = Math;

export const MAX_DEPTH = 8;
/** Lines less likely than this are not searched further. */
const CUTOFF = fround(1e-5);
const LOSS_MARGIN = 16;
/** The share of the values' range by which a move that could have won, and did not, stays below a win. */
const DELAY_COST = 2 ** -20;
const MAX_NEW_TILES = 8;

/**
 * Returns the move of the highest worth; among equals, the lowest numbered.
 * @param {Float32Array} worths
 */
export function best(worths) {
  return worths.indexOf(Math.max(...worths));
}

/**
 * Tells whether a move is the first to make a tile.
 * @param {Position} position
 * @param {number} move
 * @param {number} tile
 */
function makes(position, move, tile) {
  return (
    position.points[move] >= tile && largestTile(position.after[move]) >= tile && largestTile(position.cells) < tile
  );
}

export class Search {
  /** The exponents of the new tiles, and the chance of each. */
  exponents = [1];
  chances = new Float32Array(MAX_NEW_TILES);
  /** The tile that is a certain win. */
  win = Infinity;
  /** Lowers the worth of losing for a network whose values lie below it. */
  lossMargin = 0;

  /** @param {Model} model */
  constructor({ rules, objective, network }) {
    this.engine = new Engine(rules);
    this.objective = objective;
    this.network = network;
    /** Room for the position that is being searched at each depth. */
    this.levels = Array.from({ length: MAX_DEPTH + 1 }, () => ({
      child: new Position(rules),
      worths: new Float32Array(MOVES.length),
      sums: new Float32Array(MAX_NEW_TILES),
    }));
    this.known = new Transpositions(cellCount(rules));
  }

  /**
   * Under risk, makes the goal of the game being played a certain win, whatever the model was trained for.
   * @param {number} goal
   */
  playFor(goal) {
    if (this.objective.output.logistic) this.win = goal;
  }

  /**
   * Prepares the search of a position whose one-ply worths are known.
   * @param {Position} position
   * @param {Float32Array} worths
   * @param {NewTiles} newTiles
   */
  begin(position, worths, newTiles) {
    this.known.forget();
    const tiles = spawnsOf(newTiles);
    this.exponents = tiles.map(({ exponent }) => exponent);
    // The smallest tile takes what the others leave, so that the chances add up in float32.
    this.chances[0] = 1;
    for (let tile = 1; tile < tiles.length; tile++) {
      this.chances[tile] = tiles[tile].chance;
      this.chances[0] -= this.chances[tile];
    }
    const perPoint = Math.min(...this.objective.terms.map((terms) => terms.score));
    let below = 0;
    for (let move = 0; move < MOVES.length && !this.objective.output.logistic; move++) {
      if (position.legal & (1 << move)) {
        const short = fround(this.objective.loss(position.after[move]) - worths[move]);
        below = Math.max(below, fround(short + fround(perPoint * fround(position.points[move]))));
      }
    }
    this.lossMargin = fround(LOSS_MARGIN * below);
  }

  /**
   * Sets the worths of the moves of a position that is reached with some probability. Illegal ones get minus infinity.
   * @param {Position} position
   * @param {number} depth
   * @param {number} probability
   * @param {Float32Array} worths
   */
  rate(position, depth, probability, worths) {
    const { objective } = this;
    let winning = 0;
    for (let move = 0; move < MOVES.length; move++) {
      if ((position.legal & (1 << move)) === 0) worths[move] = -Infinity;
      else if (makes(position, move, this.win)) winning |= 1 << move;
      else if (makes(position, move, objective.goal)) worths[move] = objective.worth(position, move, null);
      else worths[move] = objective.worth(position, move, this.value(position.after[move], depth, probability));
    }
    if (winning === 0) return;
    const { low, high } = objective.output;
    const delayed = high - fround(DELAY_COST * fround(high - low));
    for (let move = 0; move < MOVES.length; move++) {
      worths[move] = winning & (1 << move) ? high : Math.min(worths[move], delayed);
    }
  }

  /**
   * @param {Uint8Array} after
   * @param {number} depth
   * @param {number} probability
   */
  value(after, depth, probability) {
    if (depth === 1) return applyOutput(this.objective.output, this.network(after));
    const slot = slotOf(after);
    let value = this.known.find(slot, after, depth);
    if (value === undefined) {
      value = this.expand(after, depth, probability);
      this.known.store(slot, after, depth, value);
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
    const { engine, objective, exponents, chances } = this;
    const { child, worths, sums } = this.levels[depth];
    const empty = engine.countEmpty(after);
    // A lost position has only illegal moves, so this floor is its worth.
    const lost = fround(objective.loss(after) - this.lossMargin);
    sums.fill(0);
    child.cells.set(after);
    for (const cell of engine.cells) {
      if (after[cell] !== 0) continue;
      for (let tile = 0; tile < exponents.length; tile++) {
        if (chances[tile] <= 0) continue;
        const reached = fround(fround(probability * chances[tile]) / empty);
        child.cells[cell] = exponents[tile];
        engine.look(child);
        this.rate(child, reached < CUTOFF ? 1 : depth - 1, reached, worths);
        sums[tile] += Math.max(worths[0], worths[1], worths[2], worths[3], lost);
      }
      child.cells[cell] = 0;
    }
    let total = 0;
    for (let tile = 0; tile < exponents.length; tile++) total = fround(total + fround(chances[tile] * sums[tile]));
    return fround(fround(total / empty) - objective.owed(after));
  }
}
