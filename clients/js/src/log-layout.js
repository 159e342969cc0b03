// Finds how a log writes its boards. This file mirrors layout.go and table.go of internal/format/gamelog.

/** @import { Rules } from "../api.js" */
/** @import { Size } from "./board.js" */
/** @import { Row } from "./log-table.js" */
import { Engine, MAX_SIDE, SIDE, tileSum } from "./board.js";
import { within } from "./errors.js";
import { findBoards } from "./finder.js";
import { readBoard } from "./input.js";
import { rowsOf } from "./log-table.js";
import { fits, isNewTile, isSame, positionOf } from "./played.js";
import { newTable, place } from "./table.js";

/** The layout is found from so many of a log's first boards or rows, within so many lines. */
const SAMPLE_BOARDS = 32;
export const SAMPLE_LINES = 2000;
const MAX_COLUMNS = 256;
/** The number of steps that a wrong layout does not explain by chance. */
const CONVINCING = 3;

/**
 * `columns` holds the first column of a table's board, and of its next board if it has one. A sequence has none.
 * @typedef {{rules: Rules, engine: Engine, exponents: boolean, columns?: number[]}} Layout
 */

/**
 * A board of a log. One that opens a row of transitions need not follow from the row before.
 * @typedef {{line: number, cells: Uint8Array, opensRow?: boolean}} Entry
 */

/**
 * Of the steps of a sample on which the board changes, some add as much as a new tile does, and a move explains some.
 * @typedef {{steps: number, adding: number, explained: number, cells: number, readable: number, squares: number}} Merit
 */

/**
 * @param {Layout} layout
 * @param {string[]} lines
 * @returns {Generator<Entry>}
 */
export function* entriesOf(layout, lines) {
  const { rules, exponents, columns } = layout;
  for (const { line, text } of columns ? [] : findBoards(lines, rules, { exponents })) {
    yield { line, cells: within(`line ${line}`, () => readBoard(text, rules, { exponents })) };
  }
  for (const row of columns ? rowsOf(lines) : []) {
    for (const [i, column] of columns?.entries() ?? []) {
      const cells = within(`line ${row.line}`, () => boardAt(layout, row, column));
      yield { line: row.line, cells, opensRow: i === 0 && columns?.length === 2 };
    }
  }
}

/**
 * @param {Layout} layout
 * @param {Row} row
 * @param {number} column
 */
function boardAt({ rules, exponents }, { fields }, column) {
  const end = column + rules.rows * rules.columns;
  if (end <= fields.length) return place(newTable([fields.slice(column, end)], { exponents }), rules);
  throw new RangeError(`it has ${fields.length} fields, and the board of the other rows ends in field ${end}`);
}

/**
 * Returns the layout under which a log's first boards make the most sense as a game.
 * @param {string[]} all
 * @param {(size: Size) => Rules} rulesFor
 */
export function findLayout(all, rulesFor) {
  const lines = all.slice(0, SAMPLE_LINES);
  const rows = [];
  for (const row of rowsOf(lines)) {
    if (rows.length === SAMPLE_BOARDS || row.fields.length > MAX_COLUMNS) break;
    rows.push(row);
  }
  // The captions before the first board are the same for every size.
  const [first] = findBoards(lines, { rows: SIDE, columns: SIDE }, {});
  let start = first ? first.line - 1 : lines.length;
  while (first && start > 0 && !/[0-9A-Za-z]/.test(lines[start - 1])) start--;
  const sequence = lines.slice(start);

  /** @type {Layout | undefined} */
  let best;
  let most = [0, 0, 0, 0];
  for (const candidate of candidates(rulesFor)) {
    for (const [columns, merit] of meritsOf(candidate, rows, sequence)) {
      const rank = rankOf(merit);
      const at = rank.findIndex((number, i) => number !== most[i]);
      if (rank[at] > most[at]) [best, most] = [{ ...candidate, columns }, rank];
      if (merit.explained >= 2 * CONVINCING && 4 * merit.explained >= 3 * merit.steps) return best;
    }
  }
  return best;
}

/**
 * Gives each size of board, the likeliest first, with cells as tiles and as exponents.
 * @param {(size: Size) => Rules} rulesFor
 * @returns {Generator<Layout>}
 */
function* candidates(rulesFor) {
  const sides = Array.from({ length: MAX_SIDE - 1 }, (_, i) => i + 2);
  const squares = [SIDE, 3, 5, 6, 7, MAX_SIDE, 2].map((side) => ({ rows: side, columns: side }));
  const others = sides.flatMap((rows) => sides.flatMap((columns) => (rows === columns ? [] : { rows, columns })));
  for (const rules of [...squares, ...others].map(rulesFor)) {
    for (const exponents of [false, true]) yield { rules, engine: new Engine(rules), exponents };
  }
}

/**
 * Orders layouts. Where none convinces, as in the log of a wrong engine, it prefers a whole board to a part of it.
 * @param {Merit} merit
 */
function rankOf(merit) {
  const { adding, explained, cells, readable, squares } = merit;
  return convinces(merit) ? [cells * explained, readable, 0, 0] : [0, squares, cells * (adding + explained), readable];
}

/** @param {Merit} merit */
function convinces({ adding, explained }) {
  return explained >= CONVINCING && 2 * explained > adding;
}

/**
 * Gives the merit of each pair of a table's columns, then of its single columns, and then of a sequence.
 * @param {Layout} layout
 * @param {Row[]} rows
 * @param {string[]} sequence
 * @returns {Generator<[number[] | undefined, Merit]>}
 */
function* meritsOf(layout, rows, sequence) {
  const cells = layout.rules.rows * layout.rules.columns;
  // For each column, the boards that begin there, down to the first row that has none.
  const boards = Array.from({ length: Math.max(0, (rows[0]?.fields.length ?? 0) - cells + 1) }, (_, column) => {
    /** @type {Uint8Array[]} */
    const own = [];
    succeeds(() => {
      for (const row of rows) own.push(boardAt(layout, row, column));
    });
    return own;
  });
  /** Among many numbers, a few will look like a step by chance. */
  const likely = (/** @type {Merit} */ merit, /** @type {number} */ covered) =>
    convinces(merit) || (2 * merit.adding > merit.steps && 2 * covered >= rows[0].fields.length);
  let paired = false;
  for (const column of boards.keys()) {
    for (const next of boards.keys()) {
      if (Math.abs(column - next) < cells) continue;
      const merit = meritOf(layout, boards[column], boards[next]);
      paired ||= convinces(merit);
      if (likely(merit, 2 * cells)) yield [[column, next], merit];
    }
  }
  for (const [column, own] of paired ? [] : boards.entries()) {
    const merit = meritOf(layout, own, own.slice(1));
    if (likely(merit, cells)) yield [[column], merit];
  }
  yield [undefined, sequenceMerit(layout, sequence)];
}

/**
 * @param {Layout} layout
 * @param {string[]} lines
 * @returns {Merit}
 */
function sequenceMerit(layout, lines) {
  /** @type {Uint8Array[]} */
  const boards = [];
  const flawless = succeeds(() => {
    for (const { cells } of entriesOf(layout, lines)) {
      if (boards.length === SAMPLE_BOARDS) break;
      // A board that is logged after the slide has the sum of the one before it.
      if (boards.length === 0 || tileSum(cells) !== tileSum(boards[boards.length - 1])) boards.push(cells);
    }
  });
  const { rows, columns } = layout.rules;
  return {
    ...meritOf(layout, boards, boards.slice(1)),
    readable: boards.length === 0 ? 0 : flawless ? 2 : 1,
    squares: Number(flawless && boards.length > 1 && rows === columns && rows > 2),
  };
}

/**
 * @param {Layout} layout
 * @param {Uint8Array[]} boards
 * @param {Uint8Array[]} nexts
 * @returns {Merit}
 */
function meritOf({ rules, engine }, boards, nexts) {
  let [steps, adding, explained] = [0, 0, 0];
  for (let i = 0; i < Math.min(boards.length, nexts.length) && steps <= 3 * adding + CONVINCING; i++) {
    const sum = tileSum(boards[i]);
    if (sum > 0 && isSame(boards[i], nexts[i])) continue;
    steps++;
    if (sum === 0 || !isNewTile(rules, tileSum(nexts[i]) - sum)) continue;
    adding++;
    if (fits(positionOf(engine, rules, boards[i]), nexts[i]).length > 0) explained++;
  }
  return { steps, adding, explained, cells: rules.rows * rules.columns, readable: 0, squares: 0 };
}

/** @param {() => void} read */
function succeeds(read) {
  try {
    read();
    return true;
  } catch {
    return false;
  }
}
