// Opens files of games, and steps through a game.

/** @import { Act } from "./controls.js" */
/** @import { Table } from "./table.js" */
import { element, formatCount, onClick, setText, setUsable } from "./dom.js";
import { GameFile } from "./recording.js";

export class ReplayView {
  #table;
  #slider = element("replay-move", HTMLInputElement);
  #picker = element("replay-game", HTMLInputElement);
  /** @type {GameFile | null} */
  #file = null;

  /**
   * @param {Table} table
   * @param {Act} act
   */
  constructor(table, act) {
    this.#table = table;
    const chooser = element("recording", HTMLInputElement);
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) act(() => this.open(file), true);
      chooser.value = ""; // so that the same file can be chosen again
    });
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      act(() => this.open(file), true);
    });
    const step = (/** @type {number} */ moves) => act(() => table.seek((table.replay?.place ?? 0) + moves));
    const turnTo = (/** @type {(file: GameFile) => number} */ choose) =>
      act(() => {
        if (this.#file) this.#show(this.#file, choose(this.#file));
      });
    const turn = (/** @type {number} */ games) => turnTo(({ index, count }) => (index + games + count) % count);
    this.#picker.addEventListener("change", () => {
      this.#picker.blur(); // so that the arrows step through the game
      turnTo((file) => file.indexOf(this.#picker.value));
    });
    this.#slider.addEventListener("input", () => act(() => table.seek(this.#slider.valueAsNumber)));
    onClick("previous-game", () => turn(-1));
    onClick("next-game", () => turn(1));
    onClick("replay-back", () => step(-1));
    onClick("replay-forward", () => step(1));
    onClick("replay-open", () => chooser.click());
    onClick("replay-own", () => act(() => table.reviewOwn(), true));
    onClick("replay-file", () => act(() => table.watch(table.fileReplay), true));
    onClick("replay-take-over", () => act(() => table.playFromHere(), true));
    onClick("replay-close", () => act(() => table.closeReview(), true));
  }

  draw() {
    const { replay, fileReplay, saved } = this.#table;
    if (!replay) return;
    const { line, place, file, id } = replay;
    const points = `${formatCount(line.last.score)} points`;
    const outcome = line.game.isWon(line.last) ? " won with" : line.game.isOver(line.last) ? " lost with" : "";
    const player = file ? `Game ${file.number} of ${file.name}: ${file.player || "the player"}` : "You";
    setText("replay-facts", `${player}${outcome || ": unfinished, at"} ${points}`);
    element("replay-picker").hidden = id !== this.#file?.id || this.#file.count === 1;
    element("replay-own").hidden = !file || saved.line.length === 0;
    element("replay-file").hidden = !fileReplay || fileReplay === replay;
    this.#slider.max = String(line.length);
    this.#slider.valueAsNumber = place;
    setText("replay-place", `${formatCount(place)} / ${formatCount(line.length)}`);
    setUsable(element("replay-back"), place > 0);
    setUsable(element("replay-forward"), place < line.length);
  }

  /** @param {File} file */
  async open(file) {
    this.#show(await GameFile.open(file), 0);
  }

  /** @param {string} text */
  read(text) {
    this.#show(new GameFile("the pasted text", text), 0);
  }

  /**
   * @param {GameFile} file
   * @param {number} index
   */
  #show(file, index) {
    const replay = file.replay(index);
    this.#file = file;
    this.#picker.value = String(replay.file?.number);
    setText("replay-games", `${formatCount(file.count)} games`);
    this.#table.openFile(replay);
  }
}
