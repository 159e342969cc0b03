// The page's game, without a browser.

import assert from "node:assert/strict";
import test from "node:test";
import { linkOf, openingOf, readAddress } from "../play/address.js";
import { Game } from "../play/game.js";
import { Line } from "../play/line.js";
import { plainMessageOf } from "../play/messages.js";
import { GameFile, writeRecording } from "../play/recording.js";
import { Roster } from "../play/roster.js";
import { MOVE_LIMIT, SavedGame } from "../play/saved-game.js";
import { goalFor, parseBoard } from "../src/index.js";
import { STANDARD } from "./files.js";
import { DOWN, game, LEFT, openTab, RIGHT, RULES, stateOf, storageOf, storageWith, tableOf, UP } from "./tabs.js";

const play = (state, move) => {
  const after = game.slide(state, move);
  return game.place(after, game.draw(after));
};

test("new tiles fall evenly on the empty cells, a tenth of them 4s", () => {
  const draws = 30_000;
  const counts = Array(16).fill(0);
  let [fours, random] = [0, 1];
  for (let i = 0; i < draws; i++) {
    const next = play({ ...stateOf(0, 5), random }, LEFT);
    counts[next.turn.spawn.cell]++;
    fours += next.cells[next.turn.spawn.cell] - 1;
    random = next.random;
  }
  // Four standard deviations.
  assert.equal(counts.shift(), 0);
  for (const count of counts) assert.ok(Math.abs(count - draws / 15) < 173, String(counts));
  assert.ok(Math.abs(fours - draws / 10) < 208, String(fours));
});

test("a turn tells where each tile went", () => {
  const { turn, score } = play(stateOf(1, 1, 1, 2), RIGHT);
  assert.deepEqual([score, ...turn.destinations.slice(0, 4)], [4, 1, 2, 2, 3]);
});

test("undo takes back moves and new games, and a repeated move gets the same tile", () => {
  const table = tableOf(1, 1);
  table.move(UP);
  assert.equal(table.canUndo, false);
  table.move(LEFT);
  const moved = table.state;
  table.restart();
  table.undo();
  assert.equal(table.state, moved);
  table.undo();
  assert.deepEqual([table.state.score, table.best], [0, 4]);
  table.move(LEFT);
  assert.deepEqual(table.state, moved);
});

test("a win waits for the player, once in each game", () => {
  const table = tableOf(10, 10);
  const statuses = [
    () => table.move(LEFT),
    () => table.move(DOWN),
    () => table.keepPlaying(),
    () => table.move(DOWN),
    () => table.restart(),
    () => table.undo(),
    () => table.undo(),
    () => table.undo(),
    () => table.move(LEFT),
  ].map((step) => step() ?? table.status);
  assert.deepEqual(statuses, ["won", "won", ...Array(6).fill("playing"), "won"]);
});

test("two 32768 tiles merge, and only the largest that a cell holds end the game", () => {
  const [table, full] = [tableOf(15, 15), tableOf(30, 30)];
  table.move(LEFT);
  full.move(LEFT);
  assert.deepEqual([table.status, table.state.cells[0], full.status], ["playing", 16, "over"]);
});

test("on every size a game is kept, its link gives its position, and its recording its moves", () => {
  const rules = { ...RULES, fourChance: 0.25, spawns: { 2: 0.5, 4: 0.25, 64: 0.25 } };
  for (let size = 0; size < 49; size++) {
    const table = openTab(storageOf(), `seed=1&size=${2 + (size % 7)}x${2 + Math.floor(size / 7)}`, rules);
    for (let i = 0; i < 40; i++) table.move(i % 4);
    const { game, state } = table;
    assert.deepEqual(table.reload().state.cells, state.cells);
    const linked = readAddress(new URLSearchParams(linkOf(game, state)), table.roster);
    assert.equal(linked.game, game);
    assert.deepEqual(openingOf(game, linked.slot).start.cells, state.cells);
    const { line } = new GameFile("a", writeRecording(table.line, "player", 0)).replay(0);
    assert.deepEqual([line.game.rules, line.last.cells], [game.rules, state.cells]);
  }
});

test("each size has the goal of its model, or else one that suits it", () => {
  const wide = { rules: { ...RULES, rows: 5, columns: 5, goal: 65536 } };
  const roster = new Roster({ rules: RULES, otherModels: [wide] });
  const goals = [3, 4, 5].map((side) => roster.gameOf({ rows: side, columns: side }).rules.goal);
  assert.deepEqual(goals, [goalFor({ rows: 3, columns: 3 }), 2048, 65536]);
});

test("a wrong address or board is explained in a player's words", () => {
  const messageOf = (action) => {
    try {
      action();
    } catch (error) {
      return plainMessageOf(error);
    }
  };
  for (const query of [
    "size=big",
    "size=",
    "size=5x",
    "size=9",
    "seed=x",
    "board=",
    "board=1,2/3,4",
    "board=2,0/0,2&score=x",
  ]) {
    assert.doesNotMatch(
      messageOf(() => openTab(storageOf(), query)),
      /NaN|undefined|[{}]/,
      query,
    );
  }
  assert.match(
    messageOf(() => parseBoard("1 2 / 3 4")),
    /^row 1, column 1: [^{]*$/,
  );
});

test("every move of a saved game can be undone, across new games", () => {
  const storage = storageWith(game.start(3));
  const table = openTab(storage);
  const states = [];
  for (let i = 0; states.length < 150; i++) {
    const before = table.state;
    if (table.status === "over" || i === 90) table.restart();
    else table.move(i % 4);
    if (table.state !== before) states.push(before);
  }
  const reopened = openTab(storage);
  for (const state of states.reverse()) {
    reopened.undo();
    assert.deepEqual({ turn: undefined, ...reopened.state }, { turn: undefined, ...state });
  }
  assert.equal(reopened.canUndo, false);
});

test("a very long game forgets its first moves, and no others", () => {
  const wide = new Game({ ...game.rules, rows: 8, columns: 8 });
  const saved = new SavedGame("", new Line(wide, wide.start(1)));
  for (let i = 0; saved.state.moves <= MOVE_LIMIT && i < 2 * MOVE_LIMIT; i++) saved.play(i % 4);
  const { line, state } = saved;
  assert.ok(state.moves > MOVE_LIMIT && line.length < MOVE_LIMIT && line.length > 0.8 * MOVE_LIMIT);
  assert.deepEqual(line.stateAt(line.length), state);
});

const recorded = {
  version: 1,
  agent: "greedy",
  rules: STANDARD,
  start: [2, 2, ...Array(14).fill(0)],
  moves: "ld",
  spawns: [
    [3, 2],
    [0, 4],
  ],
  score: 4,
};

test("a recording is written as it is read", () => {
  const { line } = new GameFile("a", JSON.stringify(recorded)).replay(0);
  assert.deepEqual(JSON.parse(writeRecording(line, "greedy", 0)), { ...recorded, game: 0, won: false });
});

test("a file's games go by their own numbers, and a wrong one is named with its file and line", async () => {
  const lines = [{ game: 3 }, { game: 57 }, { game: 58, score: 5 }].map((own) =>
    JSON.stringify({ ...recorded, ...own }),
  );
  const file = await GameFile.open(new File([lines.join("\n")], "games.jsonl"));
  assert.deepEqual([file.replay(0).file.number, file.indexOf("57")], [3, 1]);
  assert.throws(() => file.replay(2), /games.jsonl: line 3: .*its moves make 4/);
  assert.throws(() => new GameFile("a", lines[0]).indexOf("0"), /a has no game 0: its first is game 3/);
  await assert.rejects(GameFile.open({ name: "a", size: 2 ** 30 }), /limit of 256 MiB/);
});
