// What is on the table: one of the library's games, and in front of it perhaps a replay or a board being set up.
// Nothing here holds a game that the library lacks, and `place` is all that another tab needs to show the same.

/** @import { Place } from "./address.js" */
/** @import { Game, State } from "./game.js" */
/** @import { Library } from "./library.js" */
/** @import { Roster } from "./roster.js" */
/** @import { DraftNote } from "./saved-game.js" */
import { MOVES, tileSum } from "../src/board.js";
import { DRAFT, FILE, FOLLOW, isLink, kindOf, linkOf, OWN, openingOf, slotOfTry } from "./address.js";
import { Draft } from "./draft.js";
import { randomSeed, sameCells } from "./game.js";
import { Line } from "./line.js";
import { Replay } from "./replay.js";
import { MOVE_LIMIT, SavedGame } from "./saved-game.js";

/** @typedef {"play" | "edit" | "follow" | "review"} Mode */

/** It sends a "change" event after every change. */
export class Table extends EventTarget {
  /** @type {Replay | null} */
  replay = null;
  /** @type {Draft | null} */
  draft = null;
  /**
   * The replay that the player left to try a position again.
   * @type {Replay | null}
   */
  leftReplay = null;
  /**
   * The game from a file, until the player closes it.
   * @type {Replay | null}
   */
  fileReplay = null;
  /**
   * How the player's game stood when that file was last on show.
   * @type {State | null}
   */
  #behindFile = null;
  /**
   * The last review of a game of the player's, which stays good until that game changes.
   * @type {Replay | null}
   */
  #ownReplay = null;
  #library;
  #roster;

  /**
   * @param {Library} library
   * @param {Pick<Roster, "gameOf" | "home">} roster
   * @param {Place} place
   */
  constructor(library, roster, { slot, game, edit, review }) {
    super();
    this.#library = library;
    this.#roster = roster;
    const followed = slot === FOLLOW ? this.#latest(FOLLOW, game) : null;
    /** The game that is played or followed. */
    this.saved = followed ?? (slot === FOLLOW ? this.#fetch(OWN) : this.#fetch(slot, game));
    this.#show(this.saved);
    if (review === "") this.reviewOwn();
    else if (review) this.open(review);
    const draft = edit ? library.open(edit) : null;
    if (draft?.draft) this.#showDraft(draft);
    else if (slot === FOLLOW && !followed) this.follow(game);
  }

  /** @returns {Place} */
  get place() {
    const { slot, game } = this.saved;
    const implied = game === this.#roster.home && (this.isAside || this.#latest(slot) === this.saved);
    return { slot, game: implied ? undefined : game, edit: this.draft?.saved.id, review: this.replay?.id };
  }

  /** @returns {Mode} */
  get mode() {
    if (this.draft) return "edit";
    return this.replay ? "review" : this.saved.slot === FOLLOW ? "follow" : "play";
  }

  get game() {
    return (this.draft ?? this.replay ?? this.saved).game;
  }

  get state() {
    return (this.draft ?? this.replay ?? this.saved).state;
  }

  /** The line that the board on show belongs to. */
  get line() {
    return (this.replay ?? this.saved).line;
  }

  get best() {
    return this.#library.best(this.game);
  }

  /** Whether the board on show waits for its new tile. */
  get waiting() {
    return this.mode === "follow" && this.saved.waiting !== null;
  }

  /** @returns {"playing" | "won" | "over"} */
  get status() {
    const { mode, replay, game, state } = this;
    if (mode === "review" && replay) return replay.place < replay.line.length ? "playing" : "over";
    if (!this.waiting && game.isOver(state)) return "over";
    return mode === "play" && game.isWon(state) && !this.saved.continued ? "won" : "playing";
  }

  /** Whether the game is one from a seed or a position, beside the player's own. */
  get isAside() {
    return kindOf(this.saved.slot) === "aside";
  }

  get canUndo() {
    if (this.draft) return false;
    return this.replay ? this.replay.place > 0 : this.saved.canUndo || this.#library.has(this.saved.replaced);
  }

  /**
   * @param {number} move
   * @param {boolean} [hinted] whether the hint marked it as the best
   */
  move(move, hinted) {
    if (this.draft || this.replay || this.status !== "playing") return;
    const { saved, state } = this;
    if (this.mode === "follow") saved.slide(move, hinted);
    else saved.play(move, hinted);
    if (this.state !== state) this.#played();
  }

  /**
   * Enters the new tile of a game that is played elsewhere.
   * @param {number} cell
   * @param {number} [exponent]
   */
  enter(cell, exponent) {
    if (this.mode !== "follow") return;
    this.saved.enter(cell, exponent);
    this.#played();
  }

  /** Takes back a move, or the "New" that began the game. A key that is held down stops at the game's start. */
  undo(held = false) {
    const { saved } = this;
    if (!this.canUndo) return;
    if (this.replay) {
      this.seek(this.replay.place - 1);
    } else if (saved.canUndo) {
      saved.undo();
      this.#played();
    } else if (!held) {
      // A followed game's first board is the player's work, and so is a board that was kept without its moves.
      if (saved.slot !== FOLLOW && saved.state.moves === 0) this.#library.remove(saved.id);
      this.open(saved.replaced);
    }
  }

  /** Starts a new game of the player's own, or clears the editor. */
  restart() {
    const { game, slot } = this.saved;
    if (this.draft) this.changeDraft((draft) => draft.fill(draft.game.setUp().cells));
    else if (slot === FOLLOW) this.#setUpFollowed(game);
    else this.#begin(OWN, dealLine(game), this.saved);
  }

  /** Begins another game from the seed or the position of this one. */
  startOver() {
    const { game, slot, line } = this.saved;
    const opening = openingOf(game, slot);
    if (opening && !sameCells(line.last.cells, opening.start.cells)) this.#begin(slot, opening, this.saved);
  }

  keepPlaying() {
    this.saved.continued = true;
    this.#played();
  }

  /**
   * Shows anything from the library.
   * @param {string} id
   */
  open(id) {
    const saved = this.#library.open(id);
    if (saved?.file) {
      this.watch(this.fileReplay?.id === id ? this.fileReplay : new Replay(saved.line, saved.file, id));
    } else if (saved?.draft) {
      this.#show((saved.draft.purpose === "mend" && this.#latest(FOLLOW, saved.game)) || this.saved);
      this.#showDraft(saved);
    } else if (saved) {
      this.#show(saved);
    }
  }

  /**
   * Shows the player's own game.
   * @param {Game} [game] its size, unless it is the one that the player last chose
   */
  playOwn(game) {
    this.#show(this.#fetch(OWN, game));
  }

  /**
   * Shows the game that is played elsewhere, or asks for its board.
   * @param {Game} [game] its size, unless any will do
   */
  follow(game) {
    if (!game && this.draft?.note.purpose === "follow") return;
    const latest = this.#library.latest(
      ({ slot, draft, blank }) => slot === FOLLOW || (draft?.purpose === "follow" && !blank),
      game,
    );
    if (latest) this.open(latest.id);
    else if (this.draft) this.changeDraft(({ note }) => Object.assign(note, { purpose: "follow", over: "" }));
    else this.#setUpFollowed(game ?? this.saved.game);
  }

  /** Opens the editor on the board on show, or on what the player had made of it. */
  openEditor() {
    if (!this.draft) this.#resumeDraft(this.#roster.gameOf(this.game.rules), this.#draftNote, this.state);
  }

  /**
   * Gives the editor a board of another size. The one that it had is kept.
   * @param {Game} game
   */
  resizeDraft(game) {
    this.#resumeDraft(game, this.#draftNote, game.setUp());
  }

  /**
   * Puts a whole board into the editor.
   * @param {Game} game
   * @param {Uint8Array} cells
   */
  edit(game, cells) {
    if (this.draft?.game !== game) this.#showDraft(newDraft(game, this.#draftNote, game.setUp()));
    this.changeDraft((draft) => draft.fill(cells));
  }

  /** Closes the editor and forgets its board. */
  dropDraft() {
    if (this.draft) this.#library.remove(this.draft.saved.id);
    this.watch(this.replay);
  }

  /** @param {(draft: Draft) => void} change */
  changeDraft(change) {
    if (!this.draft) return;
    change(this.draft);
    this.#library.keep(this.draft.saved);
    this.#changed();
  }

  /** Makes the position on show a game beside the player's own. */
  playFromHere() {
    const [game, { state }] = [this.#roster.gameOf(this.game.rules), this];
    const left = this.replay ?? this.leftReplay;
    checkTiles(state);
    this.dropDraft();
    this.#show(this.#fetch(linkOf(game, state), game), left);
  }

  /** Makes the editor's board that of the game played elsewhere. A game that is mended keeps its moves. */
  followFromHere() {
    if (!this.draft) return;
    const { game, state, note } = this.draft;
    checkTiles(state);
    this.dropDraft();
    const followed = this.#latest(FOLLOW, game);
    if (followed && (note.purpose === "mend" || sameCells(followed.line.last.cells, state.cells))) {
      this.#reach(followed, state.cells);
    } else {
      this.#begin(FOLLOW, new Line(game, game.setUp(state.cells, state.score)), followed);
    }
  }

  /**
   * Takes up a board that the bookmarklet has read in another game.
   * @param {Game} game
   * @param {Uint8Array} cells
   * @param {{score?: number, hint?: number, after?: Uint8Array}} seen `after` is the board that it read before
   */
  observe(game, cells, seen) {
    const followed = this.#latest(FOLLOW, game);
    if (followed && goesOn(followed.line, cells, seen.after)) this.#reach(followed, cells, seen);
    else this.#begin(FOLLOW, new Line(game, game.setUp(cells, seen.score)), followed);
  }

  /** Goes back to the review that the player left, unless they have played since; and then reviews their game. */
  review() {
    const { line } = this.saved;
    const replay = this.replay ?? (line.length === 0 || line.last === this.#behindFile ? this.fileReplay : null);
    if (replay) this.watch(replay);
    else this.reviewOwn();
  }

  reviewOwn() {
    const { line } = this.saved;
    if (this.#ownReplay?.line.last !== line.last) this.#ownReplay = new Replay(line.copy());
    this.#behindFile = null;
    this.watch(this.#ownReplay);
  }

  /**
   * Shows a game from a file, and keeps it in the place of the last one from that file.
   * @param {Replay} replay
   */
  openFile(replay) {
    const { line, file, id } = replay;
    if (line.length <= MOVE_LIMIT) this.#library.keep(Object.assign(new SavedGame(FILE, line), { id, file }));
    this.watch(replay);
  }

  closeReview() {
    if (this.replay === this.fileReplay) this.fileReplay = null;
    this.watch(null);
  }

  /** @param {Replay | null} replay null goes back to the player's game */
  watch(replay) {
    this.#leaveDraft();
    this.replay = replay;
    if (replay?.file) [this.fileReplay, this.#behindFile] = [replay, this.saved.line.last];
    this.#changed();
  }

  /** @param {number} place */
  seek(place) {
    this.replay?.seek(place);
    this.#changed();
  }

  /** Takes up what other tabs have saved, and returns whether that changed this one's game. */
  catchUp() {
    const [library, { saved, draft }] = [this.#library, this];
    if (!library.refresh()) return false;
    this.saved = this.#latest(saved.slot, saved.game) ?? library.open(saved.replaced) ?? this.#fetch(OWN);
    const entered = draft && library.open(draft.saved.id);
    if (entered !== draft?.saved) this.draft = entered?.draft ? new Draft(entered, entered.draft) : null;
    if (this.#latest(this.saved.slot, this.saved.game) !== this.saved) library.keep(this.saved);
    this.#changed();
    return this.saved !== saved;
  }

  /** What a board that is entered now is for. */
  get #draftNote() {
    const purpose = this.mode === "follow" ? "mend" : "play";
    return this.draft?.note ?? /** @type {const} */ ({ purpose, over: linkOf(this.game, this.state) });
  }

  /**
   * @param {string} slot
   * @param {Game} [game]
   */
  #latest(slot, game) {
    return this.#library.latest((card) => card.slot === slot, game);
  }

  /**
   * Returns the latest game in a slot, and begins one if there is none. A link leads to a try that has no moves yet.
   * @param {string} slot
   * @param {Game} [game]
   * @returns {SavedGame}
   */
  #fetch(slot, game) {
    for (let number = 1; game && isLink(slot); number++) {
      const { line } = this.#latest(slotOfTry(slot, number), game) ?? {};
      if (!line?.last.moves) return this.#fetch(slotOfTry(slot, number), game);
    }
    const [latest, sized] = [this.#latest(slot, game), game ?? this.#roster.home];
    const saved = latest ?? new SavedGame(slot, openingOf(sized, slot) ?? dealLine(sized));
    if (!latest) this.#library.keep(saved);
    return saved;
  }

  /**
   * @param {string} slot
   * @param {Line} line
   * @param {SavedGame | null} replaced
   */
  #begin(slot, line, replaced) {
    const saved = Object.assign(new SavedGame(slot, line), { replaced: replaced?.id ?? "" });
    this.#show(saved, slot === this.saved.slot ? this.leftReplay : null);
  }

  /**
   * @param {SavedGame} followed
   * @param {Uint8Array} cells
   * @param {{score?: number, hint?: number}} [seen]
   */
  #reach(followed, cells, seen) {
    followed.reach(cells, seen);
    this.#library.keep(followed);
    this.#show(followed);
  }

  /**
   * @param {SavedGame} saved
   * @param {Replay | null} [leftReplay]
   */
  #show(saved, leftReplay = null) {
    if (this.#latest(saved.slot) !== saved) this.#library.keep(saved);
    this.saved = saved;
    this.leftReplay = leftReplay;
    this.watch(null);
  }

  /** @param {Game} game */
  #setUpFollowed(game) {
    this.#resumeDraft(game, { purpose: "follow", over: "" }, game.setUp());
  }

  /**
   * @param {Game} game
   * @param {Pick<DraftNote, "purpose" | "over">} note
   * @param {State} state the board to start from, unless the player has begun on one
   */
  #resumeDraft(game, note, state) {
    const begun = this.#library.latest(
      ({ draft, blank }) => !blank && draft?.purpose === note.purpose && draft.over === note.over,
      game,
    );
    this.#showDraft(begun ?? newDraft(game, note, state));
  }

  /** @param {SavedGame} saved */
  #showDraft(saved) {
    if (saved !== this.draft?.saved) this.#leaveDraft();
    if (!this.#library.has(saved.id)) this.#library.keep(saved);
    this.draft = saved.draft ? new Draft(saved, saved.draft) : null;
    this.#changed();
  }

  #leaveDraft() {
    if (this.draft?.saved.isBlank) this.#library.remove(this.draft.saved.id);
    this.draft = null;
  }

  #played() {
    this.#library.keep(this.saved);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Game} game */
function dealLine(game) {
  return new Line(game, game.start(randomSeed()), true);
}

/**
 * @param {Game} game
 * @param {Pick<DraftNote, "purpose" | "over">} note
 * @param {State} state
 */
function newDraft(game, { purpose, over }, { cells, score }) {
  const saved = new SavedGame(DRAFT, new Line(game, game.setUp(cells, score)));
  saved.draft = { purpose, over, cursor: game.cells[0], changed: false };
  return saved;
}

/**
 * Whether a board is of the same game as a line: its last board, or one turn on. A game that has been watched up to
 * that last board may also have gone on unseen, or have had a few moves taken back.
 * @param {Line} line
 * @param {Uint8Array} cells
 * @param {Uint8Array} [seenBefore]
 */
function goesOn({ game, last }, cells, seenBefore) {
  if (sameCells(last.cells, cells) || MOVES.some((_, move) => game.stepTo(last, move, cells))) return true;
  const isOpening = cells.filter(Boolean).length <= 2;
  const watched = seenBefore !== undefined && sameCells(last.cells, seenBefore);
  return watched && !isOpening && 2 * tileSum(cells) >= tileSum(last.cells);
}

/** @param {State} state */
export function checkTiles({ cells }) {
  if (!cells.some(Boolean)) throw new RangeError("The board is empty: put a tile on it first.");
}
