const BITS = 13;
const SIZE = 1 << BITS;
const [FACTOR_HIGH, FACTOR_LOW] = [0x9e3779b9, 0x7f4a7c15];
const LOW_NIBBLES = 0x0f0f0f0f;

/**
 * Remembers the afterstates that one move's search has valued. Past four plies the values depend on
 * which entries survive, so the size and the hash are those of agent/search/transpositions.go.
 */
export class Transpositions {
  /** 0 marks a free entry. */
  depths = new Uint8Array(SIZE);
  values = new Float32Array(SIZE);

  /** @param {number} cellCount */
  constructor(cellCount) {
    this.boards = new Uint8Array(SIZE * cellCount);
  }

  forget() {
    this.depths.fill(0);
  }

  /**
   * @param {number} slot
   * @param {Uint8Array} after
   * @param {number} depth
   */
  find(slot, after, depth) {
    if (this.depths[slot] !== depth) return undefined;
    for (let cell = 0, at = slot * after.length; cell < after.length; cell++, at++) {
      if (this.boards[at] !== after[cell]) return undefined;
    }
    return this.values[slot];
  }

  /**
   * @param {number} slot
   * @param {Uint8Array} after
   * @param {number} depth
   * @param {number} value
   */
  store(slot, after, depth, value) {
    this.boards.set(after, slot * after.length);
    this.depths[slot] = depth;
    this.values[slot] = value;
  }
}

/**
 * Hashes a board to its entry, through the 64-bit key that env/grid gives it, held in two halves.
 * @param {Uint8Array} cells
 */
export function slotOf(cells) {
  let low = 0;
  let high = 0;
  for (let first = (cells.length - 1) & ~7; first >= 0; first -= 8) {
    // Only what a 64-bit board could not hold is mixed in here.
    const beyond = first < 16 ? ~LOW_NIBBLES : ~0;
    low ^= join(cells, first, 4, 8) & beyond;
    high ^= join(cells, first + 4, 4, 8) & beyond;
    high = productHigh(low, high);
    low = Math.imul(low, FACTOR_LOW);
    const rotated = (low << 29) | (high >>> 3);
    high = (high << 29) | (low >>> 3);
    low = rotated;
  }
  return productHigh(low ^ join(cells, 0, 8, 4), high ^ join(cells, 8, 8, 4)) >>> (32 - BITS);
}

/**
 * Packs the low bits of some cells into a word, the first cell lowest.
 * @param {Uint8Array} cells
 * @param {number} first
 * @param {number} count
 * @param {number} bits
 */
function join(cells, first, count, bits) {
  let word = 0;
  for (let i = 0; i < count && first + i < cells.length; i++) {
    word |= (cells[first + i] & ((1 << bits) - 1)) << (bits * i);
  }
  return word;
}

/**
 * Returns the high half of the 64-bit product of a number and the factor.
 * @param {number} low
 * @param {number} high
 */
function productHigh(low, high) {
  const carry = Math.floor(((low >>> 16) * FACTOR_LOW + Math.floor(((low & 0xffff) * FACTOR_LOW) / 0x10000)) / 0x10000);
  return (carry + Math.imul(low, FACTOR_HIGH) + Math.imul(high, FACTOR_LOW)) | 0;
}
