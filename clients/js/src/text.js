// The one place where a game's file becomes text.

/** @import { Bytes } from "../api.js" */
import { viewBytes } from "./source.js";

/** How much of a file tells its kind. */
const HEAD = 4096;

/**
 * Decodes UTF-8, or UTF-16 with its mark, as Windows PowerShell saves it.
 * @param {Bytes | string} source
 * @returns {string}
 */
export function textOf(source) {
  if (typeof source === "string") return source.replaceAll("\ufeff", "");
  const bytes = viewBytes(source);
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return textOf(new TextDecoder(encoding).decode(bytes));
}

/** @param {Bytes | string} source */
export function headOf(source) {
  return textOf(typeof source === "string" ? source.slice(0, HEAD) : viewBytes(source).subarray(0, HEAD));
}
