// Splits a text into rows. This file mirrors internal/format/boardtext/split.go.

/** These separate cells or rows, as spaces do. */
const MARKS = "/;|,\t";
/** The length from which a line of a list is taken to be wrapped by the program that printed it. */
const WRAP_WIDTH = 60;

/** What a program writes around a list: `board =`, `dtype=int32`. */
const CODE_AROUND = /^\s*[A-Za-z_][^=(\n]*=|,\s*\w+=(\([^()]*\)|[^,()]*)/g;
const CALL = /\b[A-Za-z_][\w.]*\(/g;
/** A cell in brackets of its own: `[ 2]`, `[  ]`, `np.int64(2)`. */
const BOXED_CELL = /\((?: *([^\s(),;/|]+) *| +)\)/g;
/** This is in each line across a frame, and in no row. */
const STROKE = /[-=_~]{2}|\|{10}|[+:]|[\u2500-\u259f]/;
const THIN_RULE = /^\|?-(\|-)+\|?$/;
/** The line around a block of code in Markdown, or a terminal's colour. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it begins a colour
const MARKUP = /```[A-Za-z]* *\n|```|\x1b\[[0-9;?]*[A-Za-z]/g;

/**
 * The text of one row or of a flat list, and the number of lines across the frame above it.
 * @typedef {{text: string, band: number}} Row
 */

/**
 * A text's rows, and the number of lines across its frame.
 * @typedef {{rows: Row[], rules: number}} Sheet
 */

/**
 * Returns a text without markup, and with one kind of line break.
 * @param {string} text
 */
export function clean(text) {
  return text
    .replaceAll("\ufeff", "")
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(MARKUP, "");
}

/**
 * @param {string} pasted
 * @returns {Sheet}
 */
export function split(pasted) {
  let text = plain(pasted.replace(/""|''/g, "."));
  if (text.includes("(")) {
    text = text.replace(CODE_AROUND, "").replace(CALL, "(");
    text = text.replace(BOXED_CELL, (_, word) => ` ${word ?? "."} `);
  }
  if (!/[()]/.test(text)) return splitLines(text);
  const lists = innermost(text);
  if (lists.length !== 1) {
    return { rows: lists.map((list) => ({ text: tidy(list.replaceAll("\n", " ")), band: 0 })), rules: 0 };
  }
  const [list] = lists;
  const wrapped = list.split("\n", 1)[0].length >= WRAP_WIDTH || /[,;]/.test(list);
  return splitLines(wrapped ? list.replaceAll("\n", " ") : list);
}

/**
 * Maps each style of space, bracket and bar to one.
 * @param {string} text
 */
export function plain(text) {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: it ends some Windows files
      .replace(/[\p{Zs}"'`\v\f\x1a]/gu, " ")
      .replace(/[[{]/g, "(")
      .replace(/[\]}]/g, ")")
      .replace(/[│┃║┆┇┊┋╎╏¦｜!#*]/g, "|")
  );
}

/**
 * Returns the contents of the innermost brackets, and any cells that stray between them.
 * @param {string} text
 */
function innermost(text) {
  const parts = text.split(/([()])/);
  return parts.flatMap((list, i) => {
    if (i % 2 === 1) return [];
    if (parts[i - 1] === "(" && parts[i + 1] === ")") return [list.trim().replace(/,$/, "")];
    return wordsOf(list).length > 0 && !isRule(list) ? [trim(list, ` \n${MARKS}`)] : [];
  });
}

/**
 * @param {string} text
 * @returns {Sheet}
 */
function splitLines(text) {
  /** @type {Row[]} */
  const lines = [];
  let rules = 0;
  let padded = false;
  const written = text.split("\n");
  for (const line of written) {
    const cells = tidy(line);
    const across = isRule(line) && !isUnderscoredRow(line, written);
    // Markdown's shortest rule is also a row of empty cells, in a table that has no spaces.
    if (across || (padded && lines.length === 1 && THIN_RULE.test(line))) rules++;
    else if (cells !== "") {
      lines.push({ text: cells, band: rules });
      padded = line.includes(" ");
    }
  }
  const rows = lines.flatMap(({ text, band }) => rowsIn(text, lines.length === 1).map((text) => ({ text, band })));
  return { rows, rules };
}

/**
 * Splits a line into rows. Among other lines, only slashes can make it more than one.
 * @param {string} line
 * @param {boolean} alone
 * @returns {string[]}
 */
function rowsIn(line, alone) {
  const mark = rowMark(line);
  if (mark === undefined || (!alone && mark !== "/")) return [line];
  const rows = trim(line, mark).split(mark);
  return rows.length === 1 ? rowsIn(rows[0], alone) : rows;
}

/**
 * Returns what separates the rows of a line: the rarest of its separators, if it has several kinds.
 * @param {string} line
 */
function rowMark(line) {
  const inside = trim(line, "|");
  const kinds = [...MARKS, " "].filter((mark) => inside.includes(mark));
  return kinds.length < 2 ? undefined : kinds.sort((a, b) => inside.split(a).length - inside.split(b).length)[0];
}

/** @param {string} line */
export function isRule(line) {
  return !/[0-9A-Za-z]/.test(line) && STROKE.test(line);
}

/**
 * Tells a row of empty cells, as in "|____|____|", from a line across a frame. The other rows are then in its style.
 * @param {string} line
 * @param {string[]} lines
 */
function isUnderscoredRow(line, lines) {
  const short = line.replace(/_+/g, "_");
  if (short.split("_").length <= 2 || isRule(short)) return false;
  const parts = line.split("|").length;
  return lines.some(
    (other) => /[0-9A-Za-z]/.test(other) && other.split("|").length === parts && (parts === 1 || other.includes("_")),
  );
}

/**
 * Leaves only the spaces that separate two cells.
 * @param {string} line
 */
function tidy(line) {
  return trim(line, " ").replace(/[ \t/;|,]+/g, (gap) => gap.replace(/[ \t]/g, "") || gap.replaceAll(" ", "") || " ");
}

/**
 * @param {string} text
 * @param {string} characters
 */
export function trim(text, characters) {
  let [start, end] = [0, text.length];
  while (start < end && characters.includes(text[start])) start++;
  while (start < end && characters.includes(text[end - 1])) end--;
  return text.slice(start, end);
}

/** @param {string} text */
export function wordsOf(text) {
  return text.split(/[ \n/;|,\t]+/).filter(Boolean);
}

/**
 * Splits a row at its one kind of mark, so that a blank is a cell. Without such a mark, its words are its cells.
 * @param {string} text
 */
export function cellsOf(text) {
  const mark = text.match(/[/;|,\t]/)?.[0];
  const cells = mark ? text.split(mark) : undefined;
  return cells?.every((cell) => !/[ /;|,\t]/.test(cell)) ? cells : wordsOf(text);
}
