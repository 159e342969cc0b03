// The game's card: a link to the position, and a recording of the game.

/** @import { Act } from "./controls.js" */
/** @import { Table } from "./table.js" */
import { addressOf, linkOf } from "./address.js";
import { copyFrom, element, formatCount, onClick, setText } from "./dom.js";
import { writeRecording } from "./recording.js";
import { checkTiles } from "./table.js";

export class ShareView {
  #table;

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
      element("link").hidden = true;
      setText("shared", "");
    });
  }

  async #copyLink() {
    const { game, state, waiting } = this.#table;
    checkTiles(state);
    if (waiting) throw new Error("Enter the new tile first.");
    const copied = await copyFrom("link", addressOf(linkOf(game, state)));
    setText("shared", copied ? "The link to this position is copied." : "Copy this link to the position:");
  }

  #save() {
    const { line, replay, draft } = this.#table;
    if (draft || line.length === 0) {
      throw new Error("A recording holds moves, and this board has none yet. Copy link keeps the board.");
    }
    const name = `2048-${line.last.score}.jsonl`;
    const first = replay?.file?.number ?? 0;
    const file = new Blob(
      line.stretches().map((part, i) => writeRecording(part, replay?.file?.player ?? "player", first + i)),
    );
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const whole = line.dealt && line.start.moves === 0 && line.start.score === 0;
    const part =
      line.mends.size > 0
        ? " A recording holds only moves, so each board that was mended starts another game in it."
        : " A recording holds only moves, so it starts at the board that was set up or taken over, with no points.";
    setText("shared", `Saved ${formatCount(line.length)} moves as ${name}.${whole || replay?.file ? "" : part}`);
  }
}
