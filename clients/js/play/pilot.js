// Keeps the agent's advice up to date, and plays it.

/** @import { Advice } from "../api.js" */
/** @import { Adviser } from "./adviser.js" */
/** @import { State } from "./game.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Depth } from "./settings.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { chooseMove, MAX_SKILL } from "../src/skill.js";

/** @typedef {{hinting: boolean, playing: boolean, movesPerSecond: number, skill: number}} Wishes */

/** It sends a "change" event after every change, the table's too. */
export class Pilot extends EventTarget {
  /** @type {Wishes} */
  wishes = { hinting: false, playing: false, movesPerSecond: 1, skill: MAX_SKILL };
  /**
   * The latest question, and its answer unless it failed.
   * @type {{state: State, adviser: Adviser, depth: Depth, advice?: Advice} | null}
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

  get adviser() {
    const { game, state, status, mode, line } = this.#table;
    // Stepping through a replay fetches no model that its review does not need.
    const relayed = mode === "review" ? this.#roster.judgeOf(line).offer.afterWin === true : status !== "won";
    return this.#roster.adviserFor(game, relayed && game.isWon(state));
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

  /** The advice for the board on show, and never for an earlier one. */
  get advice() {
    return this.advising && this.#answered ? this.#latest?.advice : undefined;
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

  get #answered() {
    const [latest, { adviser }] = [this.#latest, this];
    return latest?.state === this.#table.state && latest.adviser === adviser && latest.depth === adviser.depth;
  }

  /** @param {Partial<Wishes>} wishes */
  set(wishes) {
    this.wishes = { ...this.wishes, ...wishes };
    if (!this.#latest?.advice) this.#latest = null; // a question that failed may be asked again
    this.#update();
  }

  /** @param {Depth} depth */
  setDepth(depth) {
    this.adviser.depth = depth;
    this.#update();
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
    const [{ game, state }, { adviser }] = [this.#table, this];
    const question = { state, adviser, depth: adviser.depth };
    this.#asking = true;
    try {
      const [advice] = await adviser.advise(game, [state], question.depth);
      this.#latest = { ...question, advice };
    } catch (error) {
      this.#latest = question;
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
    else if (this.choice) table.move(MOVES.indexOf(this.choice));
  }
}
