// This page's end of the bookmarklet: it offers the bookmark, and in the window that one opens it follows the boards
// that come from the game's page, and sends back the hints.

/** @import { Reply } from "./bookmarklet.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Store } from "./store.js" */
/** @import { Table } from "./table.js" */
import { MAX_SIDE, MOVES } from "../src/board.js";
import { readBoard } from "../src/input.js";
import { addressOf, FOLLOW } from "./address.js";
import { bookmarkletFor } from "./bookmarklet.js";
import { copyFrom, element, onClick, setText } from "./dom.js";
import { sameCells } from "./game.js";
import { plainMessageOf } from "./messages.js";
import { isCount } from "./saved-format.js";
import { describeHint } from "./units.js";

/** Any site can open this page. Only a bookmark with one of these keys may add games to it unasked. */
const KEYS = "bookmark keys";

export class Watch {
  #table;
  #pilot;
  #roster;
  /** The origin of the game's page, if that opened this window. */
  #origin = "";
  #trusted = false;
  /**
   * The game's latest board, and the move that its hint marked.
   * @type {{id: number, cells: Uint8Array, hint?: number} | null}
   */
  #asked = null;

  /**
   * @param {Table} table
   * @param {Pilot} pilot
   * @param {Roster} roster
   * @param {Store} store
   */
  constructor(table, pilot, roster, store) {
    this.#table = table;
    this.#pilot = pilot;
    this.#roster = roster;
    const stored = store.recall(KEYS);
    const keys = Array.isArray(stored) ? stored : [crypto.getRandomValues(new Uint32Array(4)).join("-")];
    store.remember(KEYS, keys);
    offerBookmark(bookmarkletFor(addressOf(FOLLOW), keys[0]));

    const fragment = new URLSearchParams(location.hash.slice(1));
    const [origin, key] = [fragment.get("game") ?? "", fragment.get("key") ?? ""];
    if (!window.opener || !URL.canParse(origin) || new URL(origin).origin !== origin) return;
    this.#origin = origin;
    onClick("trust-game", () => {
      if (key) store.remember(KEYS, [...keys, key]);
      this.#listen();
    });
    if (keys.includes(key)) this.#listen();
  }

  /** Says where the boards come from, if they do. */
  get prompt() {
    if (this.#origin && !this.#trusted) return `The page at ${this.#origin} asks for hints on its game.`;
    return this.#trusted && this.#isOnShow ? `Following the game at ${this.#origin}. Play there.` : "";
  }

  draw() {
    const { mode, draft } = this.#table;
    element("trust-game").hidden = !this.#origin || this.#trusted;
    element("bookmark-card").hidden = this.#origin !== "" || (mode !== "follow" && draft?.note.purpose !== "follow");
    element("bookmark-card").classList.toggle("later", mode === "follow");
  }

  get #isOnShow() {
    const { mode, state } = this.#table;
    return mode === "follow" && this.#asked !== null && sameCells(state.cells, this.#asked.cells);
  }

  #listen() {
    this.#trusted = true;
    addEventListener("message", ({ source, origin, data }) => {
      if (source === window.opener && origin === this.#origin && data?.type === "rl2048 board") this.#take(data);
    });
    // A window in the background is not drawn, so the answer must not wait for that.
    this.#pilot.addEventListener("change", () => this.#answer());
    this.#send({ type: "rl2048 ready" });
    this.#pilot.set({});
  }

  /** @param {Record<string, unknown>} message */
  #take({ id, rows, score }) {
    if (!isCount(id)) return;
    const before = this.#asked;
    this.#asked = null;
    try {
      if (!isGrid(rows)) throw new TypeError(`it is not rows of numbers, from 2x2 to ${MAX_SIDE}x${MAX_SIDE}`);
      const game = this.#roster.gameOf({ rows: rows.length, columns: rows[0].length });
      const cells = readBoard(rows, game.rules, {});
      if (!cells.some(Boolean)) throw new RangeError("it has no tiles");
      this.#asked = { id, cells };
      this.#table.observe(game, cells, {
        score: isCount(score) ? score : undefined,
        hint: before?.hint,
        after: before?.cells,
      });
    } catch (error) {
      this.#send({ type: "rl2048 hint", id, text: `This board cannot be read: ${plainMessageOf(error)}` });
    }
  }

  #answer() {
    const [asked, { advice, thinking }] = [this.#asked, this.#pilot];
    if (!asked) return;
    const reply = /** @type {const} */ ({ type: "rl2048 hint", id: asked.id });
    if (!this.#isOnShow)
      this.#send({ ...reply, text: "The other window shows another board. Hints go on after your move." });
    else if (advice) this.#send({ ...reply, move: advice.move, text: describeHint(advice) });
    else if (!thinking) this.#send({ ...reply, text: "The agent did not answer: see the other window." });
    if (this.#isOnShow && advice?.move) asked.hint = MOVES.indexOf(advice.move);
  }

  /** @param {Reply} reply */
  #send(reply) {
    window.opener?.postMessage(reply, this.#origin);
  }
}

/**
 * @param {unknown} rows
 * @returns {rows is number[][]}
 */
function isGrid(rows) {
  const isLine = (/** @type {unknown} */ list) => Array.isArray(list) && list.length >= 2 && list.length <= MAX_SIDE;
  const isRow = (/** @type {unknown[]} */ row) => isLine(row) && row.every((tile) => typeof tile === "number");
  return Array.isArray(rows) && isLine(rows) && Array.from(rows).every(isRow);
}

/** @param {string} address */
function offerBookmark(address) {
  const link = element("bookmarklet", HTMLAnchorElement);
  link.href = address;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    setText("bookmark-note", "It works on the game's page, so drag it to your bookmarks first.");
  });
  onClick("copy-bookmarklet", async () => {
    const copied = await copyFrom("bookmark-text", address);
    setText(
      "bookmark-note",
      `${copied ? "It is copied. Paste it" : "Copy this, and paste it"} as a new bookmark's address.`,
    );
  });
}
