// The words around a board. This file mirrors internal/format/boardtext/caption.go.

import { LARGEST_EXPONENT, MAX_SIDE, SIDE } from "./board.js";
import { isStray, parseNumber, wordsIn } from "./reading.js";
import { isRule, plain, split, wordsOf } from "./split.js";

/** It tells JSON with an object in it from a list in braces, as C writes it. */
export const HOLDS_OBJECT = /\{[ \t\n\f]*("[^"]*"[ \t\n\f]*:|\})/;
/** A position code has one digit for each cell's exponent: a is 10, and g is 16. */
export const CODE = /^(0x)?(?=.*\d)([\da-uA-U]+)$/;
/** A title such as "== 2048 ==", or a bare score. */
export const LONE_NUMBER = /^ *(([#*=~-]{2,} *|# )?\d{1,7}!?( *[#*=~-]{2,})?|[|│║] {3,}\d+ {3,}[|│║]) *$/;

/**
 * Returns a board's text without the titles, scores and headings of columns around it.
 * @param {string} text
 */
export function body(text) {
  const lines = text.split("\n");
  let kept = withoutCaptions(lines, (line) => isCaption(line) || LONE_NUMBER.test(line));
  // Where each line has one cell, a lone number is a cell too.
  if (!kept.some((line) => wordsOf(line).length > 1)) kept = withoutCaptions(lines, isCaption);
  const first = kept.findIndex(hasCells);
  if (first < 0) return text;
  kept[first] = unlabelled(kept[first]);
  return kept.join("\n");
}

/**
 * @param {string[]} lines
 * @param {(line: string) => boolean} standsAbove
 */
function withoutCaptions(lines, standsAbove) {
  let [from, to] = [0, lines.length];
  for (let i = 0; i < to; i++) {
    if (standsAbove(lines[i])) from = i + 1;
    else if (hasCells(lines[i])) break;
  }
  for (let i = to - 1; i >= from; i--) {
    if (isCaption(lines[i])) to = i;
    else if (hasCells(lines[i])) break;
  }
  return lines.slice(from, to);
}

/** @param {string} line */
function hasCells(line) {
  return /[^ ]/.test(line) && !isRule(plain(line));
}

/**
 * Tells whether a line is words about a board. A row with a typing error in it is not.
 * @param {string} line
 */
export function isCaption(line) {
  if (!/\p{L}/u.test(line) || depth(line) !== 0 || HOLDS_OBJECT.test(line) || unlabelled(line) !== line) return false;
  const cells = wordsIn(split(line));
  if (!cells.some(isStray) && (cells.length >= SIDE || (cells.length > 1 && !line.includes("=")))) return false;
  const words = wordsOf(plain(line).replace(/[()]/g, " "));
  const strays = words.filter(isStray);
  const tilesOnly = words.map(parseNumber).every((n) => !(n > LARGEST_EXPONENT) || 2 ** Math.round(Math.log2(n)) === n);
  if (strays.length === 0) return false;
  if (words.length === 1 && words[0].length > MAX_SIDE && CODE.test(words[0])) return false;
  if (words.length > 2 && tilesOnly && !line.includes(":") && new Set(strays).size === 1) return false;
  return strays.length === words.length || strays.some((word) => /\p{L}\p{L}/u.test(word));
}

/**
 * Drops the label of a line on which a board begins: "Board after move 3:".
 * @param {string} line
 */
export function unlabelled(line) {
  const [beforeBrackets] = line.split(/[[({]/, 1);
  const label = beforeBrackets.slice(0, beforeBrackets.lastIndexOf(":") + 1);
  if (!/\p{L}/u.test(label)) return line;
  const rest = line.slice(label.length);
  if (depth(rest) > 0 || HOLDS_OBJECT.test(rest)) return rest;
  const words = wordsIn(split(rest));
  return words.length > MAX_SIDE && !words.some(isStray) ? rest : line;
}

/**
 * Returns the number of brackets that a text leaves open.
 * @param {string} text
 */
export function depth(text) {
  return text.split(/[([{]/).length - text.split(/[)\]}]/).length;
}
