import { distinctSum, largestTile, tileSum } from "./board.js";
import { checkMetadata, isWhole, show } from "./errors.js";

const MAX_PHASES = 16;

/**
 * Adds up the tiles that are as large as the smallest in a boundary.
 * @param {Uint8Array} cells
 * @param {number} boundary
 */
function largeSum(cells, boundary) {
  const smallest = boundary & -boundary;
  return cells.reduce((sum, exponent) => (exponent > 0 && 2 ** exponent >= smallest ? sum + 2 ** exponent : sum), 0);
}

/** @type {Map<unknown, (cells: Uint8Array, boundary: number) => number>} */
const MEASURES = new Map([
  ["tile", largestTile],
  ["sum", tileSum],
  ["distinct", distinctSum],
  ["large", largeSum],
]);

/** Divides a game into parts, by the largest tile or by a sum of the tiles. */
export class Phases {
  /** @param {unknown} stored */
  constructor(stored) {
    const by = Object(stored).by;
    /** @type {number[]} */
    const from = Object(stored).from ?? [];
    checkMetadata(Array.isArray(from) && from.length < MAX_PHASES, `there can be at most ${MAX_PHASES} phases`);
    checkMetadata(
      from.length === 0 || MEASURES.has(by),
      `phases go by "tile", "sum", "distinct" or "large", not ${show(by)}`,
    );
    checkMetadata(
      from.every((start, i) => isWhole(start, (from[i - 1] ?? 0) + 1, Infinity)),
      "phases must begin in rising order",
    );
    this.from = from;
    this.measure = MEASURES.get(by) ?? largestTile;
    this.count = from.length + 1;
  }

  /**
   * Returns the phase that a board is in, counting from 0.
   * @param {Uint8Array} cells
   */
  of(cells) {
    let phase = 0;
    while (phase < this.from.length && this.measure(cells, this.from[phase]) >= this.from[phase]) phase++;
    return phase;
  }
}
