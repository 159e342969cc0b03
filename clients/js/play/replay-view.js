// Opens recordings, and steps through a game.

/** @import { Act } from "./controls.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Replay, Table } from "./table.js" */
import { element, formatCount, onClick, setText, setUsable } from "./dom.js";
import { Recording } from "./recording.js";

export class ReplayView {
  #table;
  #slider = element("replay-move", HTMLInputElement);
  #picker = element("replay-game", HTMLInputElement);
  /** @type {Recording | null} */
  #recording = null;

  /**
   * @param {Table} table
   * @param {Roster} roster
   * @param {Act} act
   */
  constructor(table, roster, act) {
    this.#table = table;
    const chooser = element("recording", HTMLInputElement);
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) act(() => this.open(file));
      chooser.value = ""; // so that the same file can be chosen again
    });
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      act(() => this.open(file));
    });
    const step = (/** @type {number} */ moves) => act(() => table.seek((table.replay?.place ?? 0) + moves));
    this.#picker.addEventListener("change", () => act(() => this.#pick()));
    // In the picker, up and down choose a game, and left and right still step through it.
    this.#picker.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
      event.preventDefault();
      this.#picker.blur();
      step(event.key === "ArrowLeft" ? -1 : 1);
    });
    this.#slider.addEventListener("input", () => act(() => table.seek(this.#slider.valueAsNumber)));
    onClick("replay-back", () => step(-1));
    onClick("replay-forward", () => step(1));
    onClick("replay-open", () => chooser.click());
    onClick("replay-take-over", () => act(() => table.playFromHere(roster.gameOf(table.game.rules))));
    onClick("replay-close", () => act(() => table.watch(null)));
  }

  draw() {
    const { replay } = this.#table;
    if (!replay) return;
    const { line, place } = replay;
    setText("replay-facts", describe(replay));
    element("replay-picker").hidden = !replay.fromFile || this.#recording?.lines.length === 1;
    this.#slider.max = String(line.length);
    this.#slider.valueAsNumber = place;
    setText("replay-place", `${formatCount(place)} / ${formatCount(line.length)}`);
    setUsable(element("replay-back"), place > 0);
    setUsable(element("replay-forward"), place < line.length);
  }

  /** @param {File} file */
  async open(file) {
    const recording = await Recording.open(file);
    this.#table.watch(recording.replay(0));
    this.#recording = recording;
    Object.assign(this.#picker, { max: recording.lines.length, value: 1 });
    setText("replay-games", formatCount(recording.lines.length));
    element("stage").scrollIntoView({ block: "nearest" });
  }

  #pick() {
    if (!this.#recording) return;
    const number = Math.max(1, Math.min(this.#recording.lines.length, Math.round(this.#picker.valueAsNumber) || 1));
    this.#picker.valueAsNumber = number;
    this.#table.watch(this.#recording.replay(number - 1));
  }
}

/** @param {Replay} replay */
function describe({ line: { game, last }, player }) {
  const points = `${formatCount(last.score)} points`;
  if (game.isWon(last)) return `${player} won with ${points}`;
  return game.isOver(last) ? `${player} lost with ${points}` : `${player}: unfinished, at ${points}`;
}
