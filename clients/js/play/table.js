// What is on the table: one of the player's games, and in front of it perhaps a replay or a board being set up.

/** @import { Game, State } from "./game.js" */
/** @import { Shelf } from "./storage.js" */
import { FOLLOW, OWN, openingOf, slotOfPosition, slotOfSeed } from "./address.js";
import { Draft } from "./draft.js";
import { randomSeed, sameCells } from "./game.js";
import { History } from "./history.js";
import { Line } from "./line.js";

/** @typedef {"play" | "edit" | "follow" | "review"} Mode */

/**
 * A line that is being looked through.
 * @typedef {object} Replay
 * @property {Line} line
 * @property {string} player
 * @property {boolean} fromFile
 * @property {number} place the number of its moves that have been made
 * @property {State} state
 */

/** It sends a "change" event after every change. */
export class Table extends EventTarget {
  /** @type {Replay | null} */
  replay = null;
  /**
   * The replay that the player left to try a position again.
   * @type {Replay | null}
   */
  leftReplay = null;
  /** @type {Draft | null} */
  draft = null;
  /** Whether the draft is meant for a game that is played elsewhere. */
  draftFollows = false;
  #shelf;
  #usual;
  /**
   * What the editor was left with, by the state behind it.
   * @type {WeakMap<State, Draft>}
   */
  #drafts = new WeakMap();
  /**
   * The games that Undo goes back to from the start of this one.
   * @type {History[]}
   */
  #cameFrom = [];
  /**
   * The last review of a game of the player's, which stays good until that game changes.
   * @type {Replay | null}
   */
  #ownReplay = null;

  /**
   * @param {Shelf} shelf
   * @param {Game} game
   * @param {string} slot
   * @param {Game} usual the size of the player's own game, if the slot is another
   */
  constructor(shelf, game, slot, usual = game) {
    super();
    this.#shelf = shelf;
    this.#usual = slot === OWN ? game : usual;
    this.history = this.#fetch(game, slot === FOLLOW ? OWN : slot);
    if (slot === FOLLOW) this.follow();
  }

  /** @returns {Mode} */
  get mode() {
    if (this.draft) return "edit";
    return this.replay ? "review" : this.history.slot === FOLLOW ? "follow" : "play";
  }

  get game() {
    return (this.draft ?? this.replay?.line ?? this.history).game;
  }

  get state() {
    return this.draft?.state ?? this.#behindDraft;
  }

  get #behindDraft() {
    return (this.replay ?? this.history).state;
  }

  /** The line that the board on show belongs to. */
  get line() {
    return (this.replay ?? this.history).line;
  }

  get best() {
    return this.#shelf.best(this.game);
  }

  /** Whether the board on show waits for its new tile. */
  get waiting() {
    return this.mode === "follow" && this.history.waiting !== null;
  }

  /** @returns {"playing" | "won" | "over"} */
  get status() {
    const { mode, replay, game, state } = this;
    if (mode === "review" && replay) return replay.place < replay.line.length ? "playing" : "over";
    if (!this.waiting && game.isOver(state)) return "over";
    return mode === "play" && game.isWon(state) && !this.history.continued ? "won" : "playing";
  }

  /** Whether the game is one from a seed or a position, beside the player's own. */
  get isAside() {
    return this.history.slot !== OWN && this.history.slot !== FOLLOW;
  }

  get canUndo() {
    if (this.draft) return false;
    return this.replay ? this.replay.place > 0 : this.history.canUndo || this.isAside;
  }

  /** @param {number} move */
  move(move) {
    if (this.draft || this.replay || this.status !== "playing") return;
    const { history, state } = this;
    if (this.mode === "follow") history.slide(move);
    else history.play(move);
    if (this.state !== state) this.#played();
  }

  /**
   * Enters the new tile of a game that is played elsewhere.
   * @param {number} cell
   * @param {number} [exponent]
   */
  enter(cell, exponent) {
    if (this.mode !== "follow") return;
    this.history.enter(cell, exponent);
    this.#played();
  }

  undo() {
    if (!this.canUndo) return;
    if (this.replay) {
      this.seek(this.replay.place - 1);
    } else if (this.history.canUndo) {
      this.history.undo();
      this.#played();
    } else {
      const { game, slot } = this.#cameFrom.pop() ?? { game: this.#usual, slot: OWN };
      this.#show(this.#fetch(game, slot));
    }
  }

  /** Starts a new game, or clears the editor. A new game can be undone, so a slip of the finger loses nothing. */
  restart() {
    const { game, slot } = this.history;
    if (this.draft) this.edit(this.game, this.game.setUp());
    else if (slot === FOLLOW) this.edit(game, game.setUp(), true);
    else if (slot === OWN) this.#begin(OWN, dealLine(game));
    else this.#stepAside(game, slotOfSeed(randomSeed()));
  }

  /** Goes back to the seed or the position that the game began with. */
  startOver() {
    const { game, slot, line } = this.history;
    const opening = openingOf(game, slot);
    if (opening && (line.length > 0 || !sameCells(line.start.cells, opening.start.cells))) this.#begin(slot, opening);
  }

  keepPlaying() {
    this.history.continued = true;
    this.#played();
  }

  /** Shows the player's own game of a size. */
  playOwn(game = this.#usual) {
    this.#usual = game;
    this.#cameFrom = [];
    this.#show(this.#fetch(game, OWN));
  }

  /** Shows the game that is played elsewhere, or asks for its board. */
  follow(game = this.draft?.game ?? this.history.game) {
    const followed = this.#shelf.open(game, FOLLOW);
    if (followed) this.#show(followed);
    else this.edit(game, this.draft?.game === game ? this.draft.state : game.setUp(), true);
  }

  /** Opens the editor on the board on show, or on what the player had made of it. */
  openEditor() {
    const left = this.#drafts.get(this.#behindDraft);
    const { game, state } = left && !left.isEmpty ? left : this;
    this.edit(game, state);
  }

  /**
   * @param {Game} game
   * @param {State} state
   */
  edit(game, state, follows = this.draft ? this.draftFollows : this.mode === "follow") {
    this.draft = new Draft(game, state);
    this.draftFollows = follows;
    this.#drafts.set(this.#behindDraft, this.draft);
    this.#changed();
  }

  /** Closes the editor and forgets its board. */
  dropDraft() {
    this.#drafts.delete(this.#behindDraft);
    this.watch(this.replay);
  }

  /** @param {(draft: Draft) => void} change */
  changeDraft(change) {
    if (!this.draft) return;
    change(this.draft);
    this.#changed();
  }

  /** Makes the position on show a game beside the player's own. */
  playFromHere(game = this.game) {
    const { state } = this;
    const left = this.replay ?? this.leftReplay;
    checkTiles(state);
    this.#drafts.delete(this.#behindDraft);
    this.#stepAside(game, slotOfPosition(game, state));
    this.leftReplay = left;
    this.startOver();
    this.#changed();
  }

  /** Makes the position on show that of the game played elsewhere. */
  followFromHere() {
    const { game, state } = this;
    checkTiles(state);
    this.#drafts.delete(this.#behindDraft);
    const followed = this.#shelf.open(game, FOLLOW);
    if (followed && !followed.waiting && sameCells(followed.state.cells, state.cells)) this.#show(followed);
    else this.#begin(FOLLOW, new Line(game, game.setUp(state.cells, state.score)));
  }

  /** Looks through the game that is being played, or goes back to the replay behind the editor. */
  review() {
    const { line } = this.history;
    if (this.#ownReplay?.line.last !== line.last) this.#ownReplay = replayOf(line.copy(), "You", false);
    this.watch(this.replay ?? this.#ownReplay);
  }

  /** @param {Replay | null} replay null goes back to the player's game */
  watch(replay) {
    this.draft = null;
    this.replay = replay;
    this.#changed();
  }

  /** @param {number} place */
  seek(place) {
    const { replay } = this;
    if (!replay || place < 0 || place > replay.line.length) return;
    Object.assign(replay, { place, state: replay.line.stateAt(place) });
    this.#changed();
  }

  /** Takes up what another tab has played, and returns whether there was any. */
  catchUp() {
    const latest = this.#shelf.open(this.history.game, this.history.slot);
    if (!latest || latest === this.history) return false;
    this.history = latest;
    this.#changed();
    return true;
  }

  /**
   * @param {Game} game
   * @param {string} slot
   */
  #fetch(game, slot) {
    const saved = this.#shelf.open(game, slot);
    if (saved) return saved;
    const history = new History(slot, [openingOf(game, slot) ?? dealLine(game)]);
    this.#shelf.keep(history);
    return history;
  }

  /**
   * @param {Game} game
   * @param {string} slot
   */
  #stepAside(game, slot) {
    this.#cameFrom.push(this.history);
    this.#show(this.#fetch(game, slot));
  }

  /**
   * @param {string} slot
   * @param {Line} line
   */
  #begin(slot, line) {
    const history = this.#shelf.open(line.game, slot);
    history?.begin(line);
    this.history = history ?? new History(slot, [line]);
    this.draft = this.replay = null;
    this.#played();
  }

  /** @param {History} history */
  #show(history) {
    this.history = history;
    this.leftReplay = null;
    this.watch(null);
  }

  #played() {
    this.#shelf.keep(this.history);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {Line} line
 * @param {string} player
 * @param {boolean} fromFile
 * @returns {Replay}
 */
export function replayOf(line, player, fromFile) {
  return { line, player, fromFile, place: 0, state: line.start };
}

/** @param {Game} game */
function dealLine(game) {
  return new Line(game, game.start(randomSeed()), true);
}

/** @param {State} state */
export function checkTiles({ cells }) {
  if (!cells.some(Boolean)) throw new RangeError("The board is empty: put a tile on it first.");
}
