// Sends keys, swipes, taps and the main buttons to whatever they mean in the mode that the table is in.

/** @import { EditorView } from "./editor-view.js" */
/** @import { FollowView } from "./follow-view.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { ReplayView } from "./replay-view.js" */
/** @import { ReviewView } from "./review-view.js" */
/** @import { Table } from "./table.js" */
import { MAX_SIDE, MOVES } from "../src/board.js";
import { isVerse } from "../src/verse.js";
import { FOLLOW } from "./address.js";
import { focusBoard, watchCells } from "./cursor.js";
import { attempt, element, onClick } from "./dom.js";
import { watchKeys, watchPastes, watchSwipes } from "./gestures.js";

/**
 * Does something for the player, which stops autoplay, and shows its error. With `reveal` it scrolls to the board.
 * @typedef {(action: () => void | Promise<void>, reveal?: boolean) => void} Act
 */

/** In a replay, left and right step through it. */
const REPLAY_STEPS = { up: 0, right: 1, down: 0, left: -1 };

/**
 * Returns what makes a move.
 * @param {Table} table
 * @param {Pilot} pilot
 * @param {Act} act
 * @param {{editor: EditorView, follow: FollowView, replays: ReplayView, findings: ReviewView}} views
 */
export function watchControls(table, pilot, act, { editor, follow, replays, findings }) {
  /** The view that has a use for cells and digits. */
  const picker = () => ({ edit: editor, follow, play: null, review: null })[table.mode];
  /** @param {number} direction */
  const move = (direction) =>
    act(() => {
      if (table.mode === "follow") follow.move(direction);
      else if (table.mode === "play") pilot.move(direction);
      else if (table.replay && !table.draft) table.seek(table.replay.place + REPLAY_STEPS[MOVES[direction]]);
    });
  const restart = () => act(() => table.restart());
  const hint = () => attempt(() => pilot.set({ hinting: !pilot.wishes.hinting }));
  const autoplay = () => attempt(() => pilot.toggle());
  const edit = () => act(() => table.openEditor());
  const review = () => act(() => table.review());
  const leave = () => act(() => (table.draft ? table.dropDraft() : table.watch(null)));
  /** @type {Record<string, () => void>} */
  const commands = {
    h: hint,
    p: autoplay,
    n: restart,
    e: edit,
    r: review,
    m: () => findings.nextMistake(),
    escape: leave,
  };

  watchKeys(
    (direction) => (picker() ? act(() => picker()?.step(direction)) : move(direction)),
    (event) => {
      const key = event.key.toLowerCase();
      if (key === "u") act(() => table.undo(event.repeat));
      else if (!Object.hasOwn(commands, key)) return picker()?.press(event) ?? false;
      else if (!event.repeat) commands[key]();
      return true;
    },
  );
  watchSwipes(element("stage"), move);
  watchPastes(element("board-text"), (text) => act(() => paste(text, editor, replays), true));
  watchCells((cell) => picker() && act(() => picker()?.tap(cell)));

  const buttons = {
    undo: () => act(() => table.undo()),
    hint,
    autoplay,
    "new-game": restart,
    "play-again": restart,
    "review-game": () => act(() => table.reviewOwn()),
    "keep-playing": () => table.keepPlaying(),
    "mode-play": () => act(() => (table.saved.slot === FOLLOW ? table.playOwn() : table.watch(null))),
    "mode-edit": edit,
    "mode-follow": () => act(() => table.follow()),
    "mode-review": review,
    "start-over": () => act(() => table.startOver(), true),
    "back-to-own": () => act(() => table.playOwn(), true),
    "back-to-review": () => act(() => table.watch(table.leftReplay), true),
  };
  for (const [id, action] of Object.entries(buttons)) onClick(id, action);
  // These modes have a use for Enter and the space bar, which their buttons would keep.
  for (const id of ["mode-edit", "mode-follow"]) onClick(id, focusBoard);
  return move;
}

/**
 * Takes a text as a board, or else as a game. If it is neither, its size tells which was meant.
 * @param {string} text
 * @param {EditorView} editor
 * @param {ReplayView} replays
 */
function paste(text, editor, replays) {
  try {
    editor.read(text);
  } catch (notABoard) {
    try {
      replays.read(text);
    } catch (notAGame) {
      throw isVerse(text) || text.split(/\d+/).length > MAX_SIDE ** 2 + MAX_SIDE ? notAGame : notABoard;
    }
  }
}
