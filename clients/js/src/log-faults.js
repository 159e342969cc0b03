// Names the rule that a step of a log broke. This file mirrors internal/format/gamelog/diagnose.go.

/** @import { Rules } from "../api.js" */
import { Engine, largestTile, MOVES, strideOf, tileOf, tileSum } from "./board.js";
import { differences, isNewTile, oneMore, positionOf } from "./played.js";

/**
 * Names the likeliest fault of an engine that went from one board to another.
 * @param {Rules} rules
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 */
export function brokenRule(rules, before, after) {
  const position = positionOf(new Engine(rules), rules, before);
  const gained = tileSum(after) - tileSum(before);
  /** @type {[wrongCells: number, fault: string][]} */
  const faults = [];
  for (const [move, name] of MOVES.entries()) {
    const [wrong, fault] = wrongNewTiles(rules, position.after[move], after);
    if (fault && position.legal & (1 << move)) faults.push([wrong, `after the move ${name}, ${fault}`]);
  }
  if (oneMore(before, after) >= 0) faults.push([0, "a new tile appeared, though no tile moved"]);
  const dealt = gained === 0 ? [-1] : [...after.keys()].filter((cell) => tileOf(after[cell]) === gained);
  for (const slid of dealt.map((cell) => after.map((exponent, other) => (other === cell ? 0 : exponent)))) {
    for (const [move, name] of MOVES.entries()) {
      const fault = wrongSlide(rules, move, before, position.after[move], slid);
      if (fault) faults.push([differences(position.after[move], slid).length, `in the move ${name}, ${fault}`]);
    }
  }
  // The likeliest fault is the one that leaves the fewest cells wrong.
  if (faults.length > 0) return faults.sort((a, b) => a[0] - b[0])[0][1];
  if (isNewTile(rules, gained)) return "no move slides the tiles so";
  return `the sum of the tiles changed by ${gained}, but a move adds just one new tile`;
}

/**
 * Says what is wrong if a board is a right slide but for its new tiles, and in how many cells.
 * @param {Rules} rules
 * @param {Uint8Array} slid
 * @param {Uint8Array} after
 * @returns {[number, string]}
 */
function wrongNewTiles(rules, slid, after) {
  const cells = differences(slid, after);
  const covers = cells.some((cell) => slid[cell] !== 0);
  const allNew = cells.every((cell) => isNewTile(rules, tileOf(after[cell])));
  if (cells.length === 0) return [0, "no new tile appeared"];
  if (cells.length === 1 && !covers)
    return [0, `the new tile is ${tileOf(after[cells[0]])}, which the rules do not deal`];
  if (cells.length === 1 && allNew) return [1, "the new tile took the place of another tile"];
  return [1, cells.length === 2 && !covers && allNew ? "two new tiles appeared" : ""];
}

/**
 * Says how a slide differs from the right one, if each line holds its own tiles or their sums.
 * @param {Rules} rules
 * @param {number} move
 * @param {Uint8Array} before
 * @param {Uint8Array} right
 * @param {Uint8Array} slid
 */
function wrongSlide(rules, move, before, right, slid) {
  let fault = "";
  const vertical = move % 2 === 0;
  for (const [i, line] of linesOf(rules, vertical).entries()) {
    const [tiles, got, want] = [before, slid, right].map((board) =>
      line.map((cell) => tileOf(board[cell])).filter(Boolean),
    );
    let mostMerged = 0;
    for (let tile of got) {
      let merged = 0;
      for (; tile > 0 && tiles.length > 0; merged++) tile -= Number(tiles.shift());
      if (tile !== 0) return "";
      mostMerged = Math.max(mostMerged, merged);
    }
    if (tiles.length > 0) return "";
    if (fault || line.every((cell) => slid[cell] === right[cell])) continue;
    if (mostMerged > 2) fault = "a tile merged twice";
    else if (got.length > want.length) fault = "two equal tiles did not merge";
    else fault = `${got}` === `${want}` ? "a tile did not slide all the way" : "the wrong two tiles merged";
    fault += ` in ${vertical ? "column" : "row"} ${i + 1}`;
  }
  return fault;
}

/**
 * Returns the cells of each column, or of each row.
 * @param {Rules} rules
 * @param {boolean} vertical
 */
function linesOf(rules, vertical) {
  const [count, length] = vertical ? [rules.columns, rules.rows] : [rules.rows, rules.columns];
  const [across, along] = vertical ? [1, strideOf(rules)] : [strideOf(rules), 1];
  return Array.from({ length: count }, (_, line) => Array.from({ length }, (_, i) => line * across + i * along));
}

/**
 * @param {Rules} rules
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 */
export function sideBySide(rules, before, after) {
  const width = 1 + String(Math.max(largestTile(before), largestTile(after))).length;
  /** @type {(board: Uint8Array, line: number[]) => string} */
  const draw = (board, line) => line.map((cell) => String(tileOf(board[cell]) || ".").padStart(width)).join("");
  return linesOf(rules, false)
    .map((line) => ` ${draw(before, line)}   ->  ${draw(after, line)}`)
    .join("\n");
}
