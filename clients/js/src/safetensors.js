// The container of a model file. docs/model-files.md describes it.

import { crc32 } from "./crc32.js";
import { isWhole, ModelError, messageOf, show } from "./errors.js";

const LENGTH_BYTES = 8;
const MAX_HEADER = 16 << 20;
const CHECKSUM_PREFIX = '{"__metadata__":{"crc32":"';
const CHECKSUM_START = LENGTH_BYTES + CHECKSUM_PREFIX.length;
const CHECKSUM_END = CHECKSUM_START + 8;
const ELEMENT_BYTES = { F64: 8, F32: 4, F16: 2, BF16: 2, I16: 2, I8: 1, U8: 1 };
const IF_EDITED = "if you edited it, `rl2048 import` makes it a model again";

/**
 * What people download in place of a model, by its first bytes.
 * @type {[RegExp, string][]}
 */
const IMPOSTORS = [
  [/^$/, "the file is empty"],
  [/^\W*version https:\/\/git-lfs/i, "it is a Git LFS pointer; fetch the real file with `git lfs pull`"],
  [/^\W*<(!doctype|html)/i, "it is an HTML page; check the address, and download the raw file"],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: magic numbers
  [/^(\x1f\x8b|\xfd7zXZ|PK\x03\x04)/, "it is compressed; unpack it"],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: magic numbers
  [/^\x00[^\x00]...\x04/s, "it looks like a TDL2048+ file; convert it with `rl2048 import`"],
];

/** A file whose header has been checked against its size. */
export class Safetensors {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    /** The first bytes, one character each. */
    this.start = String.fromCharCode(...bytes.subarray(0, 64));
    this.dataStart = LENGTH_BYTES + headerLength(bytes, this.start);
    const { __metadata__, ...entries } = parseHeader(bytes.subarray(LENGTH_BYTES, this.dataStart));
    /** @type {Record<string, string | undefined>} */
    this.metadata = Object(__metadata__);
    if (Object.values(this.metadata).some((value) => typeof value !== "string" && value !== null)) {
      throw damaged("its header does not parse: the metadata must hold only strings");
    }
    /** @type {Map<string, {dtype: unknown, begin: number, end: number}>} */
    this.entries = new Map();

    let described = 0;
    let total = 0;
    for (const [name, entry] of Object.entries(entries)) {
      const { dtype, shape, data_offsets: offsets } = Object(entry);
      const [begin, end] = Array.isArray(offsets) ? offsets : [];
      if (!isWhole(begin, 0, Infinity) || !isWhole(end, begin, Infinity) || !fits(dtype, shape, end - begin)) {
        throw damaged(`the offsets of tensor ${show(name)} do not fit its shape`);
      }
      this.entries.set(name, { dtype, begin, end });
      described = Math.max(described, end);
      total += end - begin;
    }
    const present = bytes.length - this.dataStart;
    if (described > present) throw cutShort(`it has ${present} bytes of data, and its header describes ${described}`);
    // Otherwise a small file could describe tables without end.
    if (total > present) throw damaged("its tensors overlap");
  }

  hasChecksum() {
    return this.start.startsWith(CHECKSUM_PREFIX, LENGTH_BYTES);
  }

  /** Compares the whole file with its checksum, and returns the error if they differ. */
  findDamage() {
    if (!this.hasChecksum()) return damaged(`its checksum is missing; ${IF_EDITED}`);
    const head = this.bytes.subarray(0, CHECKSUM_END).map((byte, i) => (i < CHECKSUM_START ? byte : 0x30));
    const actual = crc32(this.bytes.subarray(CHECKSUM_END), crc32(head)).toString(16).padStart(8, "0");
    const stated = this.start.slice(CHECKSUM_START, CHECKSUM_END);
    if (actual === stated) return undefined;
    const name = this.findNotFinite();
    const more = name === undefined ? "" : `; tensor ${show(name)} holds NaN or infinity`;
    return damaged(`its checksum is ${actual}, but it should be ${show(stated)}${more}; ${IF_EDITED}`);
  }

  /** Looks through a damaged file for a float32 tensor that holds NaN, to say more about the damage. */
  findNotFinite() {
    const data = new DataView(this.bytes.buffer, this.bytes.byteOffset + this.dataStart);
    for (const [name, { dtype, begin, end }] of this.entries) {
      for (let at = begin; dtype === "F32" && at + 4 <= end; at += 4) {
        if (!Number.isFinite(data.getFloat32(at, true))) return name;
      }
    }
    return undefined;
  }

  /**
   * Returns an aligned copy of a tensor's bytes, which must hold `count` elements of a type.
   * @param {string} name
   * @param {keyof typeof ELEMENT_BYTES} dtype
   * @param {number} count
   */
  tensor(name, dtype, count) {
    /** @param {string} complaint */
    const invalid = (complaint) => new ModelError("invalid", `tensor ${show(name)} ${complaint}`);
    const entry = this.entries.get(name);
    if (!entry) throw invalid("is missing");
    if (entry.dtype !== dtype) throw invalid(`is of type ${show(entry.dtype)}, not ${dtype}`);
    const [size, needed] = [entry.end - entry.begin, count * ELEMENT_BYTES[dtype]];
    if (size !== needed) throw invalid(`has ${size} bytes, but the network needs ${needed}`);
    return this.bytes.slice(this.dataStart + entry.begin, this.dataStart + entry.end).buffer;
  }
}

/**
 * Checks a tensor's size against its shape, if it is of a kind that rl2048 writes.
 * @param {unknown} dtype
 * @param {unknown} shape
 * @param {number} size
 */
function fits(dtype, shape, size) {
  const width = Object.entries(ELEMENT_BYTES).find(([name]) => name === dtype)?.[1];
  return !width || !Array.isArray(shape) || shape.length !== 1 || size === shape[0] * width;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} start
 */
function headerLength(bytes, start) {
  const plausible = start.startsWith("\0{", LENGTH_BYTES - 1) || start.includes(CHECKSUM_PREFIX);
  const impostor = plausible ? undefined : IMPOSTORS.find(([sign]) => sign.test(start));
  if (impostor) throw notAModel(impostor[1]);
  if (bytes.length <= LENGTH_BYTES) throw cutShort(`it has only ${bytes.length} bytes`);

  const length = bytes.subarray(0, LENGTH_BYTES).reduceRight((sum, byte) => sum * 256 + byte, 0);
  const opens = start[LENGTH_BYTES] === "{";
  if (start.includes('"crc32"') && (length > MAX_HEADER || !opens)) throw damaged("the start of its header is wrong");
  if (!opens) throw notAModel("it is not a safetensors file");
  if (length > MAX_HEADER) throw notAModel(`its header claims ${length} bytes, and the limit is ${MAX_HEADER}`);
  if (length > bytes.length - LENGTH_BYTES) {
    // No header holds a zero byte, so the data has begun.
    if (bytes.includes(0, LENGTH_BYTES)) throw damaged("the length of its header is wrong");
    throw cutShort(`it has ${bytes.length} bytes, and its header alone needs ${length + LENGTH_BYTES}`);
  }
  return length;
}

/**
 * @param {Uint8Array} bytes
 * @returns {Record<string, unknown>}
 */
function parseHeader(bytes) {
  try {
    // All that playing reads is ASCII, so there is no need of TextDecoder, which some game engines lack.
    return JSON.parse(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch (error) {
    throw damaged(`its header does not parse: ${messageOf(error)}`);
  }
}

/** @param {string} why */
export function notAModel(why) {
  return new ModelError("not-a-model", `this is not a model: ${why}`);
}

/** @param {string} why */
function damaged(why) {
  return new ModelError("damaged", `the file is damaged: ${why}`);
}

/** @param {string} why */
function cutShort(why) {
  return new ModelError("cut-short", `the file is cut short: ${why}`);
}
