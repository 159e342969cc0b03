// The game's card: a link to the position, and a recording of the game.

/** @import { Act } from "./controls.js" */
/** @import { Table } from "./table.js" */
import { addressOf, slotOfPosition } from "./address.js";
import { element, formatCount, onClick, setText } from "./dom.js";
import { writeRecording } from "./recording.js";
import { checkTiles } from "./table.js";

export class ShareView {
  #table;
  #link = element("link", HTMLInputElement);

  /**
   * @param {Table} table
   * @param {Act} act
   */
  constructor(table, act) {
    this.#table = table;
    onClick("copy-link", () => act(() => this.#copyLink()));
    onClick("save-game", () => act(() => this.#save()));
    // What the card says is about the board that was on show.
    table.addEventListener("change", () => {
      this.#link.hidden = true;
      setText("shared", "");
    });
  }

  async #copyLink() {
    const { game, state, waiting } = this.#table;
    checkTiles(state);
    if (waiting) throw new Error("Enter the new tile first.");
    Object.assign(this.#link, { hidden: false, value: addressOf(slotOfPosition(game, state), "") });
    try {
      await navigator.clipboard.writeText(this.#link.value);
      setText("shared", "The link to this position is copied.");
    } catch {
      // Only secure pages have a clipboard, and the browser may refuse it.
      setText("shared", "Copy this link to the position:");
      this.#link.select();
    }
  }

  #save() {
    const { line, replay, draft } = this.#table;
    if (draft || line.length === 0) {
      throw new Error("A recording holds moves, and this board has none yet. Copy link keeps the board.");
    }
    const name = `2048-${line.last.score}.jsonl`;
    const file = new Blob([writeRecording(line, replay?.fromFile ? replay.player : "player")]);
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const whole = line.dealt && line.start.moves === 0 && line.start.score === 0;
    const part =
      " A recording holds only moves, so it starts at the board that was set up or taken over, with no points.";
    setText("shared", `Saved ${formatCount(line.length)} moves as ${name}.${whole || replay?.fromFile ? "" : part}`);
  }
}
