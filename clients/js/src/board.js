// The rules. A board is a list of exponents, row by row. One within 4x4 lies in the top left corner of 16 cells.

/** @import { Rules } from "../api.js" */
import { isWhole, show } from "./errors.js";
import { readChance, readSpawns, spawnsOf } from "./spawns.js";

export { pickExponent, spawnsOf } from "./spawns.js";

export const SIDE = 4;
export const CELLS = SIDE * SIDE;
export const MAX_SIDE = 8;
export const LARGEST_EXPONENT = 30;
export const MOVES = Object.freeze(/** @type {const} */ (["up", "right", "down", "left"]));

/** @typedef {{rows: number, columns: number}} Size */

/**
 * Returns the step from a cell's number to that of the cell below it.
 * @param {Size} size
 */
export function strideOf({ rows, columns }) {
  return rows <= SIDE && columns <= SIDE ? SIDE : columns;
}

/**
 * Returns the length of a board's list of cells.
 * @param {Size} size
 */
export function cellCount({ rows, columns }) {
  return rows <= SIDE && columns <= SIDE ? CELLS : rows * columns;
}

/** @param {number} exponent */
export function tileOf(exponent) {
  return (1 << exponent) & ~1;
}

/**
 * Returns the exponent of a tile, 0 for 0, and -1 for anything else.
 * @param {unknown} tile
 */
export function exponentOf(tile) {
  if (tile === 0) return 0;
  return isWhole(tile, 2, tileOf(LARGEST_EXPONENT)) && (tile & (tile - 1)) === 0 ? 31 - Math.clz32(tile) : -1;
}

/** @param {Uint8Array} cells */
export function largestTile(cells) {
  let largest = 0;
  for (let cell = 0; cell < cells.length; cell++) largest = Math.max(largest, cells[cell]);
  return tileOf(largest);
}

/** @param {Uint8Array} cells */
export function tileSum(cells) {
  let sum = 0;
  for (let cell = 0; cell < cells.length; cell++) sum += tileOf(cells[cell]);
  return sum;
}

/**
 * Returns the sum of the tiles, with each value counted once. Its bits tell which tiles are present.
 * @param {Uint8Array} cells
 */
export function distinctSum(cells) {
  let sum = 0;
  for (let cell = 0; cell < cells.length; cell++) sum |= tileOf(cells[cell]);
  return sum;
}

/**
 * Checks rules as files hold them.
 * @param {Record<string, unknown>} stored
 * @returns {Rules}
 */
export function readRules({ rows, columns, goal, four_chance: fourChance, spawns }) {
  const rules = {
    ...readSize(rows, columns),
    goal: readGoal(goal),
    ...(spawns === undefined || spawns === null
      ? { fourChance: readChance("four_chance", fourChance) }
      : readSpawns(spawns)),
  };
  const largest = Math.max(...spawnsOf(rules).map(({ exponent }) => tileOf(exponent)));
  if (largest >= rules.goal) {
    throw new RangeError(`a new tile can be ${largest}, and the goal of ${goal} must be larger than any new tile`);
  }
  return Object.freeze(rules);
}

/**
 * Returns rules as files hold them.
 * @param {Rules} rules
 */
export function writeRules({ rows, columns, goal, fourChance, spawns }) {
  return { rows, columns, goal, four_chance: fourChance, ...(spawns && { spawns }) };
}

/**
 * @param {unknown} rows
 * @param {unknown} columns
 * @returns {Size}
 */
export function readSize(rows, columns) {
  if (isWhole(rows, 2, MAX_SIDE) && isWhole(columns, 2, MAX_SIDE)) return { rows, columns };
  const size = `${show(rows)}x${show(columns)}`;
  throw new RangeError(`a ${size} board is not supported: rows and columns must be from 2 to ${MAX_SIDE}`);
}

/** @param {unknown} goal */
export function readGoal(goal) {
  if (typeof goal === "number" && exponentOf(goal) >= 3) return goal;
  throw new RangeError(`goal is ${show(goal)}: it must be a power of two from 8 to ${tileOf(LARGEST_EXPONENT)}`);
}

/**
 * @param {Size} size
 * @param {number} cell
 */
export function contains(size, cell) {
  return cell < size.rows * strideOf(size) && cell % strideOf(size) < size.columns;
}

/**
 * Lists the rotations and reflections of the board, the identity first. Each gives, for every cell, where it goes.
 * @param {Size} size
 */
export function symmetries(size) {
  const { rows, columns } = size;
  const stride = strideOf(size);
  return Array.from({ length: rows === columns ? 8 : 4 }, (_, s) =>
    Array.from({ length: cellCount(size) }, (_, cell) => {
      const row = s & 2 ? rows - 1 - Math.floor(cell / stride) : Math.floor(cell / stride);
      const column = s & 1 ? columns - 1 - (cell % stride) : cell % stride;
      return s & 4 ? column * stride + row : row * stride + column;
    }),
  );
}

/** A board together with what each move would do to it. */
export class Position {
  points = new Float64Array(MOVES.length);
  /** Bit m is set if move m changes the board. */
  legal = 0;

  /** @param {Size} size */
  constructor(size = { rows: SIDE, columns: SIDE }) {
    this.cells = new Uint8Array(cellCount(size));
    /** The board after each move's slide, before the new tile. */
    this.after = MOVES.map(() => new Uint8Array(cellCount(size)));
  }
}

/** Slides tiles on a board of one size. */
export class Engine {
  /** @param {Size} size */
  constructor(size) {
    const { rows, columns } = size;
    const stride = strideOf(size);
    /** The cells that are on the board. */
    this.cells = Array.from({ length: cellCount(size) }, (_, cell) => cell).filter((cell) => contains(size, cell));
    /** For each move: the cell that its first line slides to, the steps along and across the lines, and their sizes. */
    this.walks = [
      { first: 0, along: stride, across: 1, length: rows, lines: columns },
      { first: columns - 1, along: -1, across: stride, length: columns, lines: rows },
      { first: (rows - 1) * stride, along: -stride, across: 1, length: rows, lines: columns },
      { first: 0, along: 1, across: stride, length: columns, lines: rows },
    ];
  }

  /**
   * Works out the moves of a position from its cells.
   * @param {Position} position
   */
  look(position) {
    position.legal = 0;
    for (let move = 0; move < MOVES.length; move++) {
      const points = this.slide(position.cells, move, position.after[move]);
      position.points[move] = Math.max(points, 0);
      if (points >= 0) position.legal |= 1 << move;
    }
  }

  /**
   * Writes the result of a move to `after`, and returns its points, or -1 if it changes nothing.
   * @param {Uint8Array} cells
   * @param {number} move
   * @param {Uint8Array} after
   * @param {Uint8Array} [destinations] gets, for each cell with a tile, the cell that the tile goes to
   */
  slide(cells, move, after, destinations) {
    const { first, along, across, length, lines } = this.walks[move];
    let points = 0;
    let moved = false;
    for (let line = 0; line < lines; line++) {
      const edge = first + line * across;
      let to = edge - along;
      let waiting = 0; // the last tile placed, if it can still merge
      for (let i = 0, from = edge; i < length; i++, from += along) {
        const exponent = cells[from];
        after[from] = 0;
        if (exponent === 0) continue;
        if (exponent === waiting) {
          after[to] = Math.min(exponent + 1, LARGEST_EXPONENT);
          points += 2 * (1 << exponent);
          waiting = 0;
        } else {
          to += along;
          after[to] = exponent;
          waiting = exponent;
        }
        if (to !== from) moved = true;
        if (destinations) destinations[from] = to;
      }
    }
    return moved ? points : -1;
  }

  /** @param {Uint8Array} cells */
  countEmpty(cells) {
    let count = 0;
    for (const cell of this.cells) if (cells[cell] === 0) count++;
    return count;
  }
}
