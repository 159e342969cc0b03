const BITS = 13;
const SIZE = 1 << BITS;
const [FACTOR_HIGH, FACTOR_LOW] = [0x9e3779b9, 0x7f4a7c15];

/**
 * Remembers the afterstates that one move's search has valued. Past four plies the values depend on
 * which entries survive, so the size and the hash are those of agent/search/transpositions.go.
 */
export class Transpositions {
  lows = new Int32Array(SIZE);
  highs = new Int32Array(SIZE);
  /** 0 marks a free entry. */
  depths = new Uint8Array(SIZE);
  values = new Float32Array(SIZE);

  forget() {
    this.depths.fill(0);
  }

  /**
   * @param {Uint8Array} after
   * @param {number} depth
   */
  find(after, depth) {
    const low = pack(after, 0);
    const high = pack(after, 8);
    const at = slot(low, high);
    return this.depths[at] === depth && this.lows[at] === low && this.highs[at] === high ? this.values[at] : undefined;
  }

  /**
   * @param {Uint8Array} after
   * @param {number} depth
   * @param {number} value
   */
  store(after, depth, value) {
    const low = pack(after, 0);
    const high = pack(after, 8);
    const at = slot(low, high);
    this.lows[at] = low;
    this.highs[at] = high;
    this.depths[at] = depth;
    this.values[at] = value;
  }
}

/**
 * Returns eight cells as half of a bitboard.
 * @param {Uint8Array} cells
 * @param {number} first
 */
function pack(cells, first) {
  let half = 0;
  for (let i = 0; i < 8; i++) half |= cells[first + i] << (4 * i);
  return half;
}

/**
 * Returns the top bits of the 64-bit product of a bitboard and the factor.
 * @param {number} low
 * @param {number} high
 */
function slot(low, high) {
  const carry = Math.floor(((low >>> 16) * FACTOR_LOW + Math.floor(((low & 0xffff) * FACTOR_LOW) / 0x10000)) / 0x10000);
  return (carry + Math.imul(low, FACTOR_HIGH) + Math.imul(high, FACTOR_LOW)) >>> (32 - BITS);
}
