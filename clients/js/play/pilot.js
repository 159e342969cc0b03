// Keeps the agent's advice up to date, and plays it.

/** @import { Advice } from "../api.js" */
/** @import { State } from "./game.js" */
/** @import { Answer, Roster } from "./roster.js" */
/** @import { Depth } from "./settings.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { chooseMove, MAX_SKILL } from "../src/skill.js";
import { isSuperseded } from "./roster.js";

/** @typedef {{hinting: boolean, playing: boolean, movesPerSecond: number, skill: number, depth?: Depth}} Wishes */
/** @typedef {{state: State, pastWin: boolean, judging: boolean, depth?: Depth}} Question */

/** It sends a "change" event after every change, the table's too. */
export class Pilot extends EventTarget {
  /** @type {Wishes} */
  wishes = { hinting: false, playing: false, movesPerSecond: 1, skill: MAX_SKILL };
  /**
   * The latest question, and its answer unless it failed.
   * @type {{question: Question, answer?: Answer<Advice>} | null}
   */
  #latest = null;
  #table;
  #roster;
  #report;
  #asking = false;
  #movedAt = -Infinity;
  #timer = 0;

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
    for (const source of [table, roster]) source.addEventListener("change", () => this.#update());
  }

  /** The agent that is asked first about the board on show. */
  get leader() {
    return this.#roster.leader(this.#occasion);
  }

  /** Whether moves are being made. At a win, autoplay waits for the player to keep playing. */
  get running() {
    return this.wishes.playing && this.#table.status === "playing";
  }

  /** Whether the board on show should have advice. The editor and a followed game are there for nothing else. */
  get advising() {
    const { mode, draft, waiting } = this.#table;
    if (waiting || draft?.isEmpty) return false;
    return mode === "edit" || mode === "follow" || this.wishes.hinting || (this.running && mode === "play");
  }

  /** Whether that advice has yet to come. */
  get thinking() {
    return this.advising && !this.#answered;
  }

  /** The answer for the board on show, and never for an earlier one. */
  get answer() {
    return this.advising && this.#answered ? this.#latest?.answer : undefined;
  }

  get advice() {
    return this.answer?.value;
  }

  /** Who speaks. While an answer is on its way it is taken to be as last time, so that the card stays still. */
  get speakers() {
    const [last, { leader }] = [this.#latest?.answer, this];
    const holds =
      last && this.advising && !isSuperseded(last) && [last.adviser, last.missing, last.blind].includes(leader);
    return holds ? last : { adviser: leader };
  }

  /** The agent holds back only in a game that is played here. */
  get skill() {
    return this.#table.mode === "play" ? this.wishes.skill : MAX_SKILL;
  }

  /** The move that the agent would make at that skill. */
  get choice() {
    const [{ advice, skill }, { game, line }] = [this, this.#table];
    if (!advice || skill === MAX_SKILL) return advice?.move;
    return chooseMove(advice, { skill, seed: line.start.random, rows: game.rules.rows, columns: game.rules.columns });
  }

  get #occasion() {
    const { game, state, status, mode } = this.#table;
    return { game, pastWin: game.isWon(state) && status !== "won", judging: mode === "review" };
  }

  /** @returns {Question} */
  get #question() {
    return { ...this.#occasion, state: this.#table.state, depth: this.wishes.depth };
  }

  get #answered() {
    if (!this.#latest) return false;
    const [{ question, answer }, now] = [this.#latest, this.#question];
    const keys = /** @type {const} */ (["state", "pastWin", "judging", "depth"]);
    return keys.every((key) => question[key] === now[key]) && !(answer && isSuperseded(answer));
  }

  /** @param {Partial<Wishes>} wishes */
  set(wishes) {
    this.wishes = { ...this.wishes, ...wishes };
    if (!this.#latest?.answer) this.#latest = null; // a question that failed may be asked again
    this.#update();
  }

  /**
   * Makes a move, and notes whether it is the one that the hint gave as the best, which the review will not fault. The
   * hints of an agent that is no judge, such as `greedy`, are what a review is there to fault.
   * @param {number} move
   */
  move(move) {
    const { value, adviser } = this.answer ?? {};
    this.#table.move(move, value?.move === MOVES[move] && adviser?.offer.judges);
  }

  /** Pauses, or plays on from wherever the game has stopped. */
  toggle() {
    const table = this.#table;
    if (table.mode === "edit" || table.mode === "follow") return;
    const playing = !this.running;
    if (table.status === "won") table.keepPlaying();
    else if (table.status === "over" && table.replay) table.seek(0);
    else if (table.status === "over") table.restart();
    this.set({ playing });
  }

  #update() {
    clearTimeout(this.#timer);
    if (this.#table.status === "over") this.wishes.playing = false;
    // The game's own model is fetched before any hint is asked for.
    this.#roster.leader({ ...this.#occasion, pastWin: false });
    this.dispatchEvent(new Event("change"));
    if (this.thinking) {
      if (!this.#asking) this.#ask();
    } else if (this.running) {
      const wait = this.#movedAt + 1000 / this.wishes.movesPerSecond - performance.now();
      // A replay waits for no advice, so it needs the timer to let the page breathe.
      if (wait > 0 || this.#table.replay) this.#timer = setTimeout(() => this.#step(), wait);
      else this.#step();
    }
  }

  async #ask() {
    const question = this.#question;
    this.#asking = true;
    try {
      this.#latest = { question, answer: await this.#roster.advise(this.#occasion, question.state, question.depth) };
    } catch (error) {
      this.#latest = { question };
      this.wishes = { ...this.wishes, hinting: false, playing: false };
      this.#report(error);
    }
    this.#asking = false;
    this.#update();
  }

  #step() {
    const table = this.#table;
    this.#movedAt = performance.now();
    if (table.replay) table.seek(table.replay.place + 1);
    else if (this.choice) this.move(MOVES.indexOf(this.choice));
  }
}
