// Reads and writes recordings, as `rl2048 eval --record` makes them: JSON lines, one game each.

/** @import { Replay } from "./table.js" */
import { exponentOf, largestTile, MOVES, readRules, SIDE, spawnsOf, tileOf, writeRules } from "../src/board.js";
import { isWhole, messageOf, show } from "../src/errors.js";
import { isVerse, readVerse } from "../src/index.js";
import { readBoard } from "../src/input.js";
import { Game } from "./game.js";
import { Line, stepOf } from "./line.js";
import { replayOf } from "./table.js";

/** Version 2 adds boards past 4x4, tiles past 32768, and new tiles past 4. */
const VERSION = 2;
const LARGEST_TILE_OF_VERSION_1 = 32768;
const MAX_MEBIBYTES = 256;
const MOVE_LETTERS = MOVES.map((name) => name[0]);

/** A file's games. Each is checked when it is asked for. */
export class Recording {
  /** @param {File} file */
  static async open(file) {
    if (file.size > MAX_MEBIBYTES << 20)
      throw new Error(`${file.name} is larger than the limit of ${MAX_MEBIBYTES} MiB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isVerse(bytes)) return new Recording(file.name, JSON.stringify(readReplay(file.name, bytes)));
    // Windows PowerShell saves UTF-16.
    const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
    return new Recording(file.name, new TextDecoder(encoding).decode(bytes));
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  constructor(name, text) {
    this.name = name;
    this.lines = text.split("\n").flatMap((line, i) => (line.trim() ? [{ number: i + 1, text: line.trim() }] : []));
    if (this.lines.length === 0) throw new Error(`${name} holds no games`);
  }

  /**
   * @param {number} index counts from 0
   * @returns {Replay}
   */
  replay(index) {
    const { number, text } = this.lines[index];
    try {
      return readGame(text);
    } catch (error) {
      throw new Error(`${this.name}, line ${number}: ${messageOf(error)}`);
    }
  }
}

/**
 * Reads a replay of 2048verse.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function readReplay(name, bytes) {
  try {
    return readVerse(bytes);
  } catch (error) {
    throw new Error(`${name}: ${messageOf(error)}`);
  }
}

/** @param {string} text */
function readGame(text) {
  const { version, agent, rules, start, moves, spawns, score } = parseLine(text);
  if (version === undefined) throw new Error('it is not a recorded game: it has no "version"');
  if (!isWhole(version, 1, VERSION))
    throw new Error(`its format is version ${show(version)}, and this page reads up to ${VERSION}`);
  if (typeof moves !== "string" || !Array.isArray(spawns) || moves.length !== spawns.length) {
    throw new Error("it must have one spawn for each move");
  }
  const game = new Game(readRules(Object(rules)));
  const line = new Line(game, game.setUp(readBoard(start, game.rules, {})));
  for (const [i, spawn] of spawns.entries()) {
    try {
      line.add(readStep(game, moves[i], spawn));
    } catch (error) {
      throw new Error(`move ${i + 1}: ${messageOf(error)}`);
    }
  }
  if (score !== line.last.score) throw new Error(`score is ${show(score)}, but its moves make ${line.last.score}`);
  return replayOf(line, String(agent ?? ""), true);
}

/**
 * @param {string} text
 * @returns {Record<string, unknown>}
 */
function parseLine(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    throw new Error("it is not a recorded game, or is cut short");
  }
}

/**
 * @param {Game} game
 * @param {string} letter
 * @param {unknown} spawn
 */
function readStep(game, letter, spawn) {
  const move = MOVE_LETTERS.indexOf(letter);
  if (move < 0) throw new Error(`${show(letter)} is none of the letters ${MOVE_LETTERS.join("")}`);
  const tiles = spawnsOf(game.rules).map(({ exponent }) => tileOf(exponent));
  const [cell, tile] = Array.isArray(spawn) ? spawn : [-1, tiles[0]];
  if (!tiles.includes(tile)) throw new Error(`its spawn is ${show(tile)}, not a ${tiles.join(" or a ")}`);
  return { move, cell, exponent: exponentOf(tile) };
}

/**
 * Returns a recording of one game. It may start from any board, and its score is that of its own moves.
 * @param {Line} line
 * @param {string} agent
 */
export function writeRecording({ game, start, last, turns }, agent) {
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
    game: 0,
    rules: writeRules(rules),
    start: Array.from(start.cells, tileOf),
    moves: steps.map(({ move }) => MOVE_LETTERS[move]).join(""),
    spawns: steps.map(({ cell, exponent }) => [cell, tileOf(exponent)]),
    score: last.score - start.score,
    won: game.isWon(last),
  };
  return `${JSON.stringify(stored)}\n`;
}
