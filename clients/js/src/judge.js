// Has a turn graded by the player for its board. This file mirrors internal/review/judge.go.

/** @import { GradedMove, Move } from "../api.js" */
/** @import { Yardstick } from "./grade.js" */
/** @import { Model } from "./model.js" */
/** @import { Player, Settings } from "./player.js" */
import { Engine, MOVES, spawnsOf } from "./board.js";
import { gradeBy, gradingDepth, INACCURACY, YARDSTICKS } from "./grade.js";
import { fits, isSame, positionOf } from "./played.js";
import { BASELINE } from "./player.js";
import { MAX_SKILL } from "./skill.js";

/**
 * @typedef {object} Turn
 * @property {Uint8Array} cells
 * @property {Move} played
 * @property {Uint8Array} [next] the board after the new tile
 * @property {boolean} [inferred]
 * @property {Settings["depth"]} [hintDepth]
 */

/**
 * @param {Player} player
 * @param {Turn} turn
 * @param {Settings} given
 * @returns {GradedMove}
 */
export function gradeTurn(player, { cells, played, next, inferred, hintDepth }, given) {
  const settings = { ...given, skill: MAX_SKILL };
  const { model } = player.speakerFor(cells, settings);
  const yardstick = yardstickOf(model);
  // What a hint would have advised is never poor. A neural network's hint does not search.
  const usualHint = model.kind === "ntuple" || model.kind === BASELINE ? "auto" : 1;
  /** @type {Set<Settings["depth"]>} */
  const hintDepths = new Set([settings.depth === undefined ? usualHint : undefined, hintDepth]);
  hintDepths.delete(undefined);

  /**
   * @param {Move} move
   * @param {Settings["depth"]} depth
   */
  function gradeAt(move, depth) {
    const speaker = player.speakerFor(cells, { ...settings, depth });
    return gradeBy(speaker.advise({ ...settings, depth }), move, yardstickOf(speaker.model));
  }

  /** @param {Move} move */
  function grade(move) {
    const graded = gradeAt(move, settings.depth ?? gradingDepth(yardstick.kind, model.rules));
    for (const depth of graded.regret >= INACCURACY ? hintDepths : []) {
      const hinted = gradeAt(move, depth);
      if (hinted.regret === 0) return hinted;
    }
    return graded;
  }

  if (!next) return grade(played);
  const position = positionOf(new Engine(model.rules), model.rules, cells);
  const fitting = fits(position, next).map(({ move }) => MOVES[move]);
  const moves = (inferred && fitting.includes(played) ? fitting : [played]).map(grade);
  const move = moves.reduce((best, other) => (other.regret < best.regret ? other : best));
  if (!fitting.includes(played)) throw new RangeError(`next is not what ${played} and one new tile make of the board`);
  if (moves.length > 1) move.alsoFits = fitting.filter((other) => other !== move.played).join(", ");
  const won = yardstick.kind === "risk" && move.value >= yardstick.safe;
  const after = position.after[MOVES.indexOf(move.played)];
  return {
    ...move,
    luck: won ? 0 : luckOf(player, after, next, move.judge, yardstick.lost, { ...settings, depth: 1 }),
  };
}

/**
 * @param {Model} model
 * @returns {Yardstick}
 */
function yardstickOf({ kind, objective: { output, terms } }) {
  if (kind === BASELINE) return YARDSTICKS.value;
  if (output.logistic) return { ...YARDSTICKS.risk, lost: output.low, safe: output.high };
  const [{ lossPenalty, discount, score }] = terms;
  // Discounted points do not grow with the tiles.
  return { ...YARDSTICKS.points, lost: -lossPenalty, perTile: discount === 1 ? score : 0 };
}

/**
 * Compares the board that a new tile made with the mean of all that it could have made. All are rated alike, so that
 * no change of judge, depth or scale can pass for luck. It is 0 if the judge changes.
 * @param {Player} player
 * @param {Uint8Array} after
 * @param {Uint8Array} next
 * @param {string} judge
 * @param {number} lost
 * @param {Settings} settings
 */
function luckOf(player, after, next, judge, lost, settings) {
  const empty = player.own.search.engine.cells.filter((cell) => after[cell] === 0);
  let mean = 0;
  let reached;
  for (const { exponent, chance } of spawnsOf(settings)) {
    for (const cell of empty) {
      const cells = after.map((tile, other) => (other === cell ? exponent : tile));
      const speaker = player.speakerFor(cells, settings);
      const best = speaker.rate(settings);
      if (best && speaker.name !== judge) return 0;
      const value = best ? speaker.worths[MOVES.indexOf(best)] : lost;
      mean += (chance * value) / empty.length;
      if (isSame(cells, next)) reached = value;
    }
  }
  // Rounding leaves no luck where all tiles are alike.
  return reached === undefined ? 0 : Math.fround(Math.fround(reached) - Math.fround(mean));
}
