import { distinctSum } from "./board.js";

/** New tiles would fill a gap at 2 or 4. */
const SMALLEST_GAP = 3;

/**
 * Halves every tile above the largest missing one, once a board has reached a tile. The same moves stay legal.
 * @param {Uint8Array} cells
 * @param {number} tile 0 for never
 * @returns {Uint8Array | undefined} the board that plays alike, if one is due
 */
export function downgrade(cells, tile) {
  const present = tile && distinctSum(cells);
  if (present < tile || present === 0) return undefined;
  let gap = 31 - Math.clz32(present);
  while (present & (1 << gap)) gap--;
  return gap < SMALLEST_GAP ? undefined : cells.map((exponent) => (exponent > gap ? exponent - 1 : exponent));
}
