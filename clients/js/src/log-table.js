// The rows and the fields of a table. This file mirrors internal/format/gamelog/table.go.

import { tileOf } from "./board.js";
import { depth } from "./caption.js";
import { isStray } from "./reading.js";
import { trim } from "./split.js";

const NUMERIC = /^[+-]?\d[\d.eE+-]*$/;
const CODE = /^[\da-f]{16}$/;

/** @typedef {{line: number, fields: string[]}} Row */

/**
 * Gives the rows that hold data, and not titles or headings. A row is a line, or several while a bracket is open.
 * @param {string[]} lines
 * @returns {Generator<Row>}
 */
export function* rowsOf(lines) {
  for (let first = 0, end = 0; first < lines.length; first = end) {
    for (let open = 0; end < lines.length && (end === first || open > 0); end++) open += depth(lines[end]);
    const fields = fieldsOf(lines.slice(first, end).join(" "));
    if (holdsData(fields)) yield { line: first + 1, fields };
  }
}

/** @param {string[]} fields */
function holdsData(fields) {
  const cells = fields.filter((field) => !isStray(field));
  // pandas heads columns that have no names with their numbers.
  const counts = `,${fields.slice(0, 10)},`.includes(",0,1,2,3,4,5,6,7,8,");
  return cells.length >= 4 && cells.filter(Boolean).length >= 2 && !counts;
}

/**
 * Returns the fields of a row, with one for each cell of a board that is written in a single field.
 * @param {string} text
 */
function fieldsOf(text) {
  const wordsOf = (/** @type {string} */ part) => part.split(/[ \t,;|/:="'[\](){}]/).filter(Boolean);
  const mark = ["\t", ";", ",", "|"].find((mark) => text.includes(mark));
  /** @param {string} field */
  function cellsIn(field) {
    const words = wordsOf(field);
    return words.length >= 4 && !words.some(isStray) ? words : trim(field, " \"'\x1a\u00a0").replace(",", ".");
  }
  const fields =
    mark === undefined || /[[({]/.test(text)
      ? wordsOf(text).filter((word) => !isStray(word) || NUMERIC.test(word) || CODE.test(word))
      : text.split(mark).flatMap(cellsIn);
  const tilesOf = (/** @type {string} */ code) => Array.from(code, (digit) => `${tileOf(Number.parseInt(digit, 16))}`);
  return fields.flatMap((field) => (CODE.test(field) ? tilesOf(field) : field));
}
