// Grades the moves of the replay on the table, one at a time, so that hints and the player need not wait.

/** @import { GradedMove, Review as Summary } from "../api.js" */
/** @import { Moved } from "./game.js" */
/** @import { Line } from "./line.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Answer, Roster } from "./roster.js" */
/** @import { Depth } from "./settings.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { reviewGame } from "../src/index.js";
import { stepOf } from "./line.js";
import { isSuperseded } from "./roster.js";

const PROGRESS_MS = 200;

/**
 * @typedef {object} Review
 * @property {Line} line
 * @property {boolean} inferred whether its moves were worked out from its boards
 * @property {Depth | undefined} hintDepth
 * @property {GradedMove[]} moves those that have been graded so far
 * @property {Map<string, Answer<GradedMove>>} judges the last answer of each, by name
 * @property {Summary} [summary] once all have been
 * @property {boolean} [working]
 * @property {boolean} [failed]
 */

/** It sends a "change" event as a review grows. */
export class Reviewer extends EventTarget {
  #table;
  #pilot;
  #roster;
  #report;
  /** @type {WeakMap<Line, Review>} */
  #reviews = new WeakMap();

  /**
   * @param {Table} table
   * @param {Pilot} pilot
   * @param {Roster} roster
   * @param {(error: unknown) => void} report
   */
  constructor(table, pilot, roster, report) {
    super();
    this.#table = table;
    this.#pilot = pilot;
    this.#roster = roster;
    this.#report = report;
    pilot.addEventListener("change", () => this.#work());
  }

  /** The review of the replay on show. It starts again when Hint may mark other moves than before. */
  get review() {
    const [{ mode, line, replay }, hintDepth] = [this.#table, this.#pilot.wishes.depth];
    if (mode !== "review") return null;
    let review = this.#reviews.get(line);
    if (!review || review.hintDepth !== hintDepth || [...review.judges.values()].some(isSuperseded)) {
      review = { line, inferred: replay?.file?.inferred === true, hintDepth, moves: [], judges: new Map() };
      this.#reviews.set(line, review);
    }
    return review;
  }

  async #work() {
    const { review } = this;
    if (!review || review.working) return;
    review.working = true;
    for (let toldAt = 0; review === this.review && !review.summary && !review.failed; ) {
      try {
        await this.#advance(review);
      } catch (error) {
        review.failed = true;
        this.#report(error);
      }
      if (!review.summary && !review.failed && performance.now() - toldAt < PROGRESS_MS) continue;
      toldAt = performance.now();
      this.dispatchEvent(new Event("change"));
    }
    review.working = false;
    if (review !== this.review) this.#work();
  }

  /** @param {Review} review */
  async #advance(review) {
    const { line, moves, inferred, hintDepth } = review;
    const { game } = line;
    if (moves.length === line.length) {
      review.summary = reviewGame(moves, undefined, { over: game.isOver(line.last) && !line.mends.has(line.length) });
      return;
    }
    const [state, step] = [line.stateAt(moves.length), stepOf(line.turns[moves.length])];
    // Not the line's next board, which may have been mended.
    const next = game.place(/** @type {Moved} */ (game.slide(state, step.move)), step);
    const answer = await this.#roster.grade(game, { state, played: MOVES[step.move], next, inferred, hintDepth });
    review.judges.set(answer.value.judge, answer);
    // The hint may have come from a stand-in, or from another depth.
    moves.push(step.hinted && isPoor(answer.value) ? { ...answer.value, grade: "good", regret: 0 } : answer.value);
  }
}

/** @param {GradedMove} move */
export function isPoor({ grade }) {
  return grade !== "best" && grade !== "good";
}
