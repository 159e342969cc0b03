import { distinctSum } from "./board.js";

/** New tiles would fill a gap at 2 or 4. */
export const SMALLEST_GAP = 8;

/**
 * Halves every tile above the largest missing one, for as long as a board has reached a tile. The same moves stay legal.
 * @param {Uint8Array} cells
 * @param {number} tile 0 for never
 * @param {number} smallestGap a missing tile below this stops it; 0 for a 128th of the tile
 * @returns {Uint8Array | undefined} the board that plays alike, if one is due
 */
export function downgrade(cells, tile, smallestGap) {
  const present = tile && distinctSum(cells);
  if (present < tile || present === 0) return undefined;
  let gap = 31 - Math.clz32(present);
  while (present & (1 << gap)) gap--;
  if (2 ** gap < Math.max(SMALLEST_GAP, smallestGap || tile / 128)) return undefined;
  const halved = cells.map((exponent) => (exponent > gap ? exponent - 1 : exponent));
  return downgrade(halved, tile, smallestGap) ?? halved;
}
