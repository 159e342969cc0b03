// Opens files of games, and writes recordings as `rl2048 eval --record` does: JSON lines, one game each.

import { exponentOf, largestTile, MOVES, readRules, SIDE, tileOf, writeRules } from "../src/board.js";
import { messageOf } from "../src/errors.js";
import { readGames } from "../src/index.js";
import { Game } from "./game.js";
import { Line, stepOf } from "./line.js";
import { Replay } from "./replay.js";
import { newID } from "./saved-game.js";

/** Version 2 adds boards past 4x4, tiles past 32768, and new tiles past 4. */
const VERSION = 2;
const LARGEST_TILE_OF_VERSION_1 = 32768;
const MAX_MEBIBYTES = 256;
const MOVE_LETTERS = MOVES.map((name) => name[0]);

/** Any file that `rl2048 analyze` reads. Each of its games is checked when it is asked for. */
export class GameFile {
  /** The library keeps the game that was last on show under this id. */
  id = newID();
  /** The place of the game that was last asked for, from 0. */
  index = 0;
  #games;

  /** @param {File} file */
  static async open(file) {
    if (file.size > MAX_MEBIBYTES << 20) {
      throw new Error(`${file.name} is larger than the limit of ${MAX_MEBIBYTES} MiB`);
    }
    return new GameFile(file.name, await file.arrayBuffer());
  }

  /**
   * @param {string} name
   * @param {ArrayBuffer | string} content
   */
  constructor(name, content) {
    this.name = name;
    this.#games = this.#named(() => readGames(content));
    this.count = this.#games.count;
  }

  /** @param {number} index */
  replay(index) {
    this.index = index;
    const { rules, start, moves, spawns, agent, game: number, inferred } = this.#at(index);
    const game = new Game(readRules(rules));
    const line = new Line(game, game.setUp(Uint8Array.from(start, exponentOf)));
    for (const [i, [cell, tile]] of spawns.entries()) {
      line.add({ move: MOVE_LETTERS.indexOf(moves[i]), cell, exponent: exponentOf(tile) });
    }
    return new Replay(line, { name: this.name, player: agent, number, inferred }, this.id);
  }

  /**
   * Finds a game by the number that `analyze` gives it. A file may skip numbers, and repeat them for each player.
   * @param {string} typed
   */
  indexOf(typed) {
    const number = /^[\d,\s]+$/.test(typed) ? Number(typed.replace(/\D/g, "")) : -1;
    const expected = number - this.#at(0).game;
    if (expected >= 0 && expected < this.count && this.#at(expected).game === number) return expected;
    for (let index = 0; number >= 0 && index < this.count; index++) {
      if (this.#at(index).game === number) return index;
    }
    const [first, last] = [0, this.count - 1].map((index) => this.#at(index).game);
    throw new RangeError(`${this.name} has no game ${typed}: its first is game ${first}, and its last is game ${last}`);
  }

  /** @param {number} index */
  #at(index) {
    return this.#named(() => this.#games.at(index));
  }

  /**
   * @template T
   * @param {() => T} read
   */
  #named(read) {
    try {
      return read();
    } catch (error) {
      throw new Error(`${this.name}: ${messageOf(error)}`);
    }
  }
}

/**
 * Returns a recording of one game. It may start from any board, and its score is that of its own moves.
 * @param {Line} line
 * @param {string} agent
 * @param {number} number
 */
export function writeRecording({ game, start, last, turns }, agent, number) {
  const { rules } = game;
  const plain =
    !rules.spawns &&
    rules.rows <= SIDE &&
    rules.columns <= SIDE &&
    Math.max(rules.goal, largestTile(last.cells)) <= LARGEST_TILE_OF_VERSION_1;
  const steps = turns.map(stepOf);
  const stored = {
    version: plain ? 1 : VERSION,
    agent,
    game: number,
    rules: writeRules(rules),
    start: Array.from(start.cells, tileOf),
    moves: steps.map(({ move }) => MOVE_LETTERS[move]).join(""),
    spawns: steps.map(({ cell, exponent }) => [cell, tileOf(exponent)]),
    score: last.score - start.score,
    won: game.isWon(last),
  };
  return `${JSON.stringify(stored)}\n`;
}
