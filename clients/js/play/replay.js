// A line of play that is being looked through.

/** @import { Line } from "./line.js" */
/** @import { FileNote } from "./saved-game.js" */

export class Replay {
  /** The number of its moves that have been made. */
  place = 0;

  /**
   * @param {Line} line
   * @param {FileNote} [file] unless the game is the player's own
   * @param {string} [id] the file's, in the library
   */
  constructor(line, file, id = "") {
    this.line = line;
    this.game = line.game;
    this.file = file;
    this.id = id;
    this.state = line.start;
  }

  /** @param {number} place */
  seek(place) {
    if (place < 0 || place > this.line.length) return;
    this.place = place;
    this.state = this.line.stateAt(place);
  }
}
