// Grades the moves of the replay on the table, a few at a time, so that hints and the player need not wait.

/** @import { GradedMove, Review as Summary } from "../api.js" */
/** @import { Adviser } from "./adviser.js" */
/** @import { Line } from "./line.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { gradeMove, reviewGame } from "../src/index.js";
import { stepOf } from "./line.js";

const MOVES_AT_A_TIME = 32;
const PROGRESS_MS = 200;

/**
 * @typedef {object} Review
 * @property {Line} line
 * @property {Adviser} judge
 * @property {GradedMove[]} moves those that have been graded so far
 * @property {Summary} [summary] once all have been
 * @property {boolean} [failed]
 */

/** It sends a "change" event as a review grows. */
export class Reviewer extends EventTarget {
  #table;
  #roster;
  #report;
  /** @type {WeakMap<Line, Review>} */
  #reviews = new WeakMap();
  #working = false;

  /**
   * @param {Table} table
   * @param {Roster} roster
   * @param {(error: unknown) => void} report
   */
  constructor(table, roster, report) {
    super();
    this.#table = table;
    this.#roster = roster;
    this.#report = report;
    table.addEventListener("change", () => this.#working || this.#work());
  }

  /** The review of the replay on show. */
  get review() {
    const { mode, line } = this.#table;
    if (mode !== "review") return null;
    const review = this.#reviews.get(line) ?? { line, judge: this.#roster.judgeOf(line), moves: [] };
    this.#reviews.set(line, review);
    return review;
  }

  async #work() {
    this.#working = true;
    let toldAt = 0;
    for (let { review } = this; review && !review.summary && !review.failed; review = this.review) {
      try {
        await gradeMore(review);
      } catch (error) {
        review.failed = true;
        this.#report(error);
      }
      if (!review.summary && !review.failed && performance.now() - toldAt < PROGRESS_MS) continue;
      toldAt = performance.now();
      this.dispatchEvent(new Event("change"));
    }
    this.#working = false;
  }
}

/** @param {Review} review */
async function gradeMore(review) {
  const { line, judge, moves } = review;
  const turns = line.turns.slice(moves.length, moves.length + MOVES_AT_A_TIME);
  await judge.ready;
  const answers = await judge.advise(line.game, line.statesFrom(moves.length, turns.length), judge.gradingDepth);
  moves.push(...answers.map((advice, i) => gradeMove(advice, MOVES[stepOf(turns[i]).move], judge.gradingUnit)));
  if (moves.length < line.length) return;
  review.summary = reviewGame(moves, judge.gradingUnit, { over: line.game.isOver(line.last) });
}

/** @param {GradedMove} move */
export function isPoor({ grade }) {
  return grade !== "best" && grade !== "good";
}
