// What the review has found: the accuracy, the grade of the move on show, and the turning points.

/** @import { Grade, TurningPoint } from "../api.js" */
/** @import { Act } from "./controls.js" */
/** @import { Review, Reviewer } from "./reviewer.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { element, formatCount, onClick, point, setText, setUsable, tag } from "./dom.js";
import { drawGraph } from "./graph.js";
import { stepOf } from "./line.js";
import { isPoor } from "./reviewer.js";
import { UNITS } from "./units.js";

/** @type {Record<Grade, string>} */
const GRADE_NAMES = {
  best: "the best move",
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};
const PLURALS = /** @type {const} */ ({ inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" });

export class ReviewView {
  #table;
  #reviewer;
  #act;
  /**
   * What was last drawn, since stepping through a game changes none of it.
   * @type {Partial<Review> & {graded?: number}}
   */
  #drawn = {};
  /**
   * The places that "Next mistake" goes to.
   * @type {number[]}
   */
  #mistakes = [];

  /**
   * @param {Table} table
   * @param {Reviewer} reviewer
   * @param {Act} act
   */
  constructor(table, reviewer, act) {
    this.#table = table;
    this.#reviewer = reviewer;
    this.#act = act;
    onClick("next-mistake", () => this.nextMistake());
  }

  /** Goes to the board before the next mistake, and from the last one round to the first. */
  nextMistake() {
    const { replay, mode } = this.#table;
    const next = this.#mistakes.find((place) => replay && place > replay.place) ?? this.#mistakes[0];
    if (mode === "review" && next !== undefined) this.#act(() => this.#table.seek(next), true);
  }

  /** @param {(exponent: number) => string} nameOf */
  draw(nameOf) {
    const { review } = this.#reviewer;
    const place = this.#table.replay?.place ?? 0;
    const move = review?.moves[place];
    const poor = move && isPoor(move) ? move : undefined;
    point("played-pointer", poor?.played, poor?.grade);
    point("best-pointer", element("pointer").hidden ? poor?.best : undefined);
    element("replay").hidden = !review?.line.length;
    if (!review) return;
    setText("verdict-of-move", describeMove(review, place, nameOf));
    element("verdict-of-move").className = `verdict ${move?.grade ?? ""}`;

    const { summary, failed, moves } = review;
    const drawn = this.#drawn;
    if (moves === drawn.moves && moves.length === drawn.graded && summary === drawn.summary && failed === drawn.failed)
      return;
    this.#drawn = { ...review, graded: moves.length };
    const places = [...moves.keys()].filter((index) => isPoor(moves[index]));
    const grave = places.filter((index) => moves[index].grade !== "inaccuracy");
    this.#mistakes = grave.length > 0 ? grave : places;
    setUsable(element("next-mistake"), places.length > 0);
    drawGraph(review);
    this.#drawSummary(review);
  }

  /** @param {Review} review */
  #drawSummary({ line, judges, moves, summary, failed }) {
    const progress = failed
      ? "The review failed"
      : `Grading… ${Math.floor((100 * moves.length) / (line.length || 1))}%`;
    setText("accuracy", summary ? `Accuracy ${Math.round(100 * summary.accuracy)}%` : progress);
    element("findings").hidden = line.length === 0;
    element("no-moves").hidden = line.length > 0;
    const counts = Object.entries(summary ? PLURALS : {}).map(([grade, plural]) => {
      const count = moves.filter((move) => move.grade === grade).length;
      return tag("span", `tag ${grade}`, `${formatCount(count)} ${count === 1 ? grade : plural}`);
    });
    element("grade-counts").replaceChildren(...counts);

    const points = summary ? turningPointsOf(summary.turningPoints, summary.cause) : [];
    const buttons = points.map(({ index, kind }) => {
      const grade = kind === "luck" ? kind : moves[index].grade;
      const button = tag(
        "button",
        `tag ${grade}`,
        `${formatCount(index + 1)}: ${kind === "luck" ? "bad luck" : grade}`,
      );
      button.addEventListener("click", () => this.#act(() => this.#table.seek(index), true));
      return button;
    });
    element("turning-points").replaceChildren(...buttons);
    element("turning").hidden = buttons.length === 0;

    const cause = summary?.cause;
    const culprit = cause && (cause.kind === "luck" ? "bad luck" : GRADE_NAMES[moves[cause.index].grade]);
    const ending = cause ? `The game ended by ${culprit} at move ${formatCount(cause.index + 1)}. ` : "";
    const names = [...judges].map(([name, { adviser }]) =>
      adviser.offer.model === null ? `the ${name} baseline, whose grades are rough` : name,
    );
    setText("judge", `${ending}${names.length > 0 ? `Judged by ${names.join(", and by ")}.` : ""}`);
  }
}

/**
 * Returns the turning points and what ended the game, in the order of play.
 * @param {TurningPoint[]} points
 * @param {TurningPoint | null} cause
 */
function turningPointsOf(points, cause) {
  const all = cause && !points.includes(cause) ? [...points, cause] : [...points];
  // A move comes before its new tile.
  return all.sort((a, b) => a.index - b.index || b.kind.localeCompare(a.kind));
}

/**
 * Says what was played from the board at a place, and what came of it.
 * @param {Review} review
 * @param {number} place
 * @param {(exponent: number) => string} nameOf
 */
function describeMove({ line, moves, summary }, place, nameOf) {
  if (place === line.length) return line.game.isOver(line.last) ? "No move is left." : "The moves end here.";
  const step = stepOf(line.turns[place]);
  const move = moves[place];
  const also = move?.alsoFits ? ` (${move.alsoFits} fits too)` : "";
  const played = `Move ${formatCount(place + 1)} went ${move?.played ?? MOVES[step.move]}${also}`;
  if (!move) return `${played}.`;
  const { name, format } = UNITS[move.unit];
  const sentences = [`${played}: ${GRADE_NAMES[move.grade]} (${name.toLowerCase()} ${format(move.value)}).`];
  if (move.grade !== "best") sentences.push(`The best way was ${move.best} (${format(move.bestValue)}).`);
  if (line.mends.has(place + 1)) sentences.push("The board was then mended.");
  const points = summary ? turningPointsOf(summary.turningPoints, summary.cause) : [];
  const luck = points.find(({ index, kind }) => index === place && kind === "luck");
  if (luck) {
    const ended = place + 1 === line.length;
    const effect = ended ? "ended the game" : `made it ${format(move.value - luck.cost)}`;
    sentences.push(`Then came bad luck: the new ${nameOf(step.exponent)} ${effect}.`);
  }
  return sentences.join(" ");
}
