// Reads the games of any file that `rl2048 analyze` takes, as internal/review/read.go does.

/** @import * as api from "../api.js" */
/** @import { GameRules, Rules } from "../api.js" */
import { exponentOf, MOVES, readRules, spawnsOf, tileOf, writeRules } from "./board.js";
import { checkOptions, isWhole, show, within } from "./errors.js";
import { goalFor } from "./goal.js";
import { readBoard } from "./input.js";
import { readLog } from "./log.js";
import { isNewTile, PlayedGame } from "./played.js";
import { headOf, textOf } from "./text.js";
import { isVerse, playVerse } from "./verse.js";

/** Version 2 adds boards past 4x4, tiles past 32768, and new tiles past 4. */
const VERSION = 2;
/** How a recording starts, whatever the order of its keys. */
const RECORDING = /^\s*($|\{\s*"version")|"rules"\s*:\s*\{|"moves"\s*:\s*"|"spawns"\s*:\s*\[/;
const LETTERS = MOVES.map((name) => name[0]);

/** @type {typeof api.readGames} */
export function readGames(source, given = {}) {
  checkOptions(given, ["goal", "fourChance", "spawns"], "{goal: 512}");
  if (isVerse(source)) {
    const game = playVerse(source, (size) => rulesFor(size, given)).recorded("human", 0);
    return { count: 1, at: () => game };
  }
  const text = textOf(source);
  if (!RECORDING.test(headOf(text))) {
    const games = readLog(text, (size) => rulesFor(size, given));
    return { count: games.length, at: (index) => ({ ...games[index].recorded("", index), inferred: true }) };
  }
  const lines = gameLines(text);
  if (lines.length === 0) throw new RangeError("it holds no games");
  return {
    count: lines.length,
    at(index) {
      return within(`line ${lines[index].number}`, () => readRecorded(lines[index].text, given));
    },
  };
}

/** @type {typeof api.readVerse} */
export function readVerse(source) {
  return playVerse(source, (size) => rulesFor(size, {})).recorded("human", 0);
}

/**
 * Lays the rules that a caller gave over others, which are standard in whatever they leave out.
 * @param {Record<string, unknown>} stored
 * @param {GameRules} given
 * @returns {Rules}
 */
function rulesFor(stored, { goal, fourChance, spawns }) {
  const own = { rows: stored.rows ?? 4, columns: stored.columns ?? 4, four_chance: stored.four_chance ?? 0.1 };
  const newTiles = spawns || fourChance !== undefined ? { four_chance: fourChance, spawns } : { spawns: stored.spawns };
  const rules = readRules({ ...own, ...newTiles, goal: 2 ** 30 });
  return readRules({ ...writeRules(rules), goal: goal ?? stored.goal ?? goalFor(rules) });
}

/**
 * Returns the text of each game of a recording, which is one line unless an editor has indented it.
 * @param {string} text
 */
function gameLines(text) {
  /** @type {{number: number, text: string}[]} */
  const games = [];
  let indented = false;
  for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
    if (indented) games[games.length - 1].text += line;
    else if (line.trim()) games.push({ number: i + 1, text: line.trim() });
    indented = indented ? !line.startsWith("}") : line.trim() === "{";
  }
  return games;
}

/**
 * @param {string} text
 * @param {GameRules} given
 */
function readRecorded(text, given) {
  /** @type {Record<string, unknown>} */
  const stored = within("it is not a recorded game, or is cut short", () => Object(JSON.parse(text)));
  const { version, agent, game: number, rules, start, moves, spawns, score } = stored;
  if (version === undefined) throw new RangeError('it is not a recorded game: it has no "version"');
  if (!isWhole(version, 1, VERSION)) {
    throw new RangeError(`its format is version ${show(version)}, and this program reads versions 1 to ${VERSION}`);
  }
  if (typeof moves !== "string" || !Array.isArray(spawns) || moves.length !== spawns.length) {
    throw new RangeError("it must have one spawn for each move");
  }
  if (!rules) throw new RangeError('"rules" is missing');
  const own = rulesFor(Object(rules), {});
  const game = new PlayedGame(
    own,
    within("start", () => readBoard(start, own, {})),
  );
  for (const [i, spawn] of spawns.entries()) within(`move ${i + 1}`, () => playRecorded(game, moves[i], spawn));
  if (score !== game.score) throw new RangeError(`score is ${show(score)}, but its moves make ${game.score}`);
  return game.recorded(
    String(agent ?? ""),
    isWhole(number, 0, Infinity) ? number : 0,
    rulesFor(writeRules(own), given),
  );
}

/**
 * @param {PlayedGame} game
 * @param {string} letter
 * @param {unknown} spawn
 */
function playRecorded(game, letter, spawn) {
  const move = LETTERS.indexOf(letter);
  if (move < 0) throw new RangeError(`${show(letter)} is none of the letters ${LETTERS.join("")}`);
  if (!Array.isArray(spawn) || spawn.length !== 2) throw new RangeError("its spawn is not a cell and a tile");
  const [cell, tile] = spawn;
  if (!isNewTile(game.rules, tile)) {
    const tiles = spawnsOf(game.rules).map(({ exponent }) => tileOf(exponent));
    throw new RangeError(`its spawn is ${show(tile)}, not ${tiles.join(" or ")}`);
  }
  game.play({ move, cell, exponent: exponentOf(tile) }, () => `its spawn is in cell ${show(cell)}, which`);
}
