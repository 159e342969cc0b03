// The page's game, without a browser.

import assert from "node:assert/strict";
import test from "node:test";
import { openingOf, readAddress, slotOfPosition } from "../play/address.js";
import { Game } from "../play/game.js";
import { History, MOVE_LIMIT } from "../play/history.js";
import { Line } from "../play/line.js";
import { Recording, writeRecording } from "../play/recording.js";
import { Roster } from "../play/roster.js";
import { readSettings } from "../play/settings.js";
import { Shelf } from "../play/storage.js";
import { Table } from "../play/table.js";
import { STANDARD } from "./files.js";

const [UP, RIGHT, DOWN, LEFT] = [0, 1, 2, 3];
const game = new Game({ rows: 4, columns: 4, goal: 2048, fourChance: 0.1 });
const stateOf = (...top) => ({
  cells: Uint8Array.from({ length: 16 }, (_, i) => top[i] ?? 0),
  score: 0,
  moves: 0,
  random: 1,
});
const play = (state, move) => {
  const after = game.slide(state, move);
  return game.place(after, game.draw(after));
};

const KEY = "rl2048 / 4x4 2048 0.1";

/** Stands in for localStorage, with room for texts of so many characters. */
function storageOf(entries = {}, room = Infinity) {
  return {
    entries,
    getItem: (key) => entries[key] ?? null,
    removeItem: (key) => delete entries[key],
    setItem(key, text) {
      if (text.length > room) throw new Error("full");
      entries[key] = text;
    },
  };
}

function openTable(storage, slot = "") {
  const shelf = new Shelf("/", () => storage);
  const table = new Table(shelf, game, slot);
  table.addEventListener("change", () => shelf.save());
  return table;
}

const storageWith = (state) => storageOf({ [KEY]: JSON.stringify({ best: 0, ...state, cells: [...state.cells] }) });
const tableOf = (...top) => openTable(storageWith(stateOf(...top)));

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

test("on every size a game's link gives its position, and its recording its moves", () => {
  const spawns = { 2: 0.5, 4: 0.25, 8: 0.25 };
  const roster = new Roster({ rules: { ...game.rules, fourChance: 0.25, spawns }, otherModels: [] });
  for (let size = 0; size < 49; size++) {
    const sized = roster.gameOf({ rows: 2 + (size % 7), columns: 2 + Math.floor(size / 7) });
    const table = new Table(new Shelf("/", storageOf), sized, "seed=1");
    for (let i = 0; i < 40; i++) table.move(i % 4);
    const linked = readAddress(new URLSearchParams(slotOfPosition(sized, table.state)), roster, roster.home);
    assert.equal(linked.game, sized);
    assert.deepEqual(openingOf(sized, linked.slot).start.cells, table.state.cells);
    const { line } = new Recording("a", writeRecording(table.line, "player")).replay(0);
    assert.deepEqual([line.game.rules, line.last.cells], [sized.rules, table.state.cells]);
  }
});

test("a game that the first release saved opens, and deals the tiles that it would have", () => {
  const saved = '{"best":900,"cells":[1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,5],"score":120,"moves":30,"random":7}';
  const table = openTable(storageOf({ [KEY]: saved }));
  for (const move of [LEFT, DOWN, RIGHT]) table.move(move);
  assert.deepEqual([table.best, table.state.score, table.state.moves], [900, 128, 33]);
  assert.deepEqual([...table.state.cells], [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 5, 2]);
  assert.deepEqual([...game.start(7).cells], [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
});

test("every move of a saved game can be undone, across new games", () => {
  const storage = storageWith(game.start(3));
  const table = openTable(storage);
  const states = [];
  for (let i = 0; states.length < 150; i++) {
    const before = table.state;
    if (table.status === "over" || i === 90) table.restart();
    else table.move(i % 4);
    if (table.state !== before) states.push(before);
  }
  const reopened = openTable(storage);
  for (const state of states.reverse()) {
    reopened.undo();
    assert.deepEqual({ turn: undefined, ...reopened.state }, { turn: undefined, ...state });
  }
  assert.equal(reopened.canUndo, false);
});

test("the board is kept where its moves are damaged or do not fit, and play goes on without storage", () => {
  for (const storage of [storageWith(stateOf(1, 1)), storageOf(storageWith(stateOf(1, 1)).entries, 150)]) {
    const table = openTable(storage);
    table.move(LEFT);
    storage.entries[KEY] = storage.entries[KEY].replace('"turns":"', '"turns":"\u0100');
    assert.deepEqual(openTable(storage).state.cells, table.state.cells);
  }
  const table = openTable(undefined);
  const own = table.state;
  table.playFromHere();
  table.undo();
  assert.equal(table.state, own);
});

test("only the latest games from seeds are kept, and never at the cost of the player's own", () => {
  const storage = storageWith(stateOf(9));
  for (let seed = 0; seed < 30; seed++) openTable(storage, `seed=${seed}`).keepPlaying();
  assert.equal(Object.keys(storage.entries).filter((key) => key.includes("seed")).length, 20);
  assert.equal(openTable(storage).state.cells[0], 9);
});

test("a very long game forgets its first moves, and no others", () => {
  const wide = new Game({ ...game.rules, rows: 8, columns: 8 });
  const history = new History("", [new Line(wide, wide.start(1))]);
  for (let i = 0; history.state.moves <= MOVE_LIMIT && i < 2 * MOVE_LIMIT; i++) history.play(i % 4);
  const { line, state } = history;
  assert.ok(state.moves > MOVE_LIMIT && line.length < MOVE_LIMIT && line.length > 0.8 * MOVE_LIMIT);
  assert.deepEqual(line.stateAt(line.length), state);
});

test("a board in the editor outlasts a look at the game, and goes along to Follow", () => {
  const table = tableOf(1, 1);
  table.openEditor();
  table.changeDraft((draft) => draft.put(9));
  table.watch(null);
  assert.equal(table.state.cells[0], 1);
  table.openEditor();
  table.follow();
  assert.deepEqual([table.state.cells[0], table.draftFollows], [9, true]);
  table.dropDraft();
  table.openEditor();
  assert.equal(table.state.cells[0], 1);
});

test("a review's judge is the first model that knows the game's tiles", (t) => {
  globalThis.Worker = class {
    postMessage() {}
  };
  globalThis.document = { baseURI: "http://localhost/" };
  t.after(() => delete globalThis.Worker && delete globalThis.document);
  const offer = (agent, model, largestTile) => ({ agent, model, largestTile, rules: game.rules, depths: [] });
  const otherModels = [offer("small", "s", 2048), offer("large", "l", 8192)];
  const roster = new Roster({ ...offer("greedy", ""), otherModels });
  const judges = [11, 12, 14, 15].map((exponent) => roster.judgeOf(new Line(game, stateOf(exponent))).offer.agent);
  assert.deepEqual(judges, ["small", "large", "large", "expectimax"]);
});

test("a slip in the settings is named by its key", () => {
  const good = { agent: "a", model: "m", rules: STANDARD, depths: [1, "auto"], depth: 1, unit: "risk", labels: [] };
  const read = (changes) => readSettings(JSON.stringify({ ...good, ...changes }), "http://localhost/");
  assert.equal(read({}).complaint, undefined);
  assert.match(read({ lables: [] }).complaint, /"lables" is not a key/);
  for (const [changes, message] of [
    [{ agent: 7 }, /"agent": 7 is not text/],
    [{ model: "http://example.invalid/m" }, /"model": .* is not an address on this site/],
    [{ rules: undefined }, /"rules" is missing/],
    [{ rules: { ...STANDARD, goal: 2000 } }, /"rules": goal is 2000/],
    [{ rules: { ...STANDARD, fourChance: 1 } }, /"rules": "fourChance" is not a key/],
    [{ depths: 3 }, /"depths": 3 is not a list/],
    [{ depths: [1, 99] }, /"depths": 99 is not "auto" or a number/],
    [{ depth: 2 }, /"depth": 2 is not one of "depths"/],
    [{ unit: "Risk" }, /"unit": "Risk" is not/],
    [{ labels: "a,b" }, /"labels": "a,b" is not a list/],
    [{ other_models: [{ ...good, labels: undefined, after_win: 1 }] }, /"other_models": "after_win": 1 is not/],
  ]) {
    assert.throws(() => read(changes), message);
  }
  assert.throws(() => readSettings('{"agent": "a",}', ""), /not valid JSON/);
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

test("a recording is read as editors and shells save it", async () => {
  const line = JSON.stringify(recorded);
  const text = `\ufeff${line}\r\n\r\n\ufeff${line}\r\n`;
  for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    const recording = await Recording.open(new File([bytes], "games.jsonl"));
    assert.equal(recording.lines.length, 2);
    assert.deepEqual([...recording.replay(1).line.last.cells], [2, ...Array(11).fill(0), 2, 0, 0, 1]);
  }
});

test("a recording is written as it is read", () => {
  const { line } = new Recording("a", JSON.stringify(recorded)).replay(0);
  assert.deepEqual(JSON.parse(writeRecording(line, "greedy")), { ...recorded, game: 0, won: false });
});

test("a wrong recording is named with its line", async () => {
  for (const [changes, message] of [
    [{ version: 3 }, /version 3/],
    [{ version: undefined }, /no "version"/],
    [{ rules: null }, /board is not supported/],
    [{ start: [2] }, /has 1 cell/],
    [{ moves: "l" }, /one spawn for each move/],
    [{ moves: "lx" }, /move 2: "x" is none of the letters urdl/],
    [{ moves: "ud" }, /move 1: up changes nothing/],
    [{ spawns: [[0, 2], null] }, /move 1: its spawn is not in an empty cell/],
    [{ spawns: [[3, 8], null] }, /move 1: its spawn is 8/],
    [{ score: 5 }, /its moves make 4/],
  ]) {
    const recording = new Recording("games.jsonl", `\n${JSON.stringify({ ...recorded, ...changes })}`);
    assert.throws(() => recording.replay(0), /games.jsonl, line 2: /);
    assert.throws(() => recording.replay(0), message);
  }
  assert.throws(() => new Recording("a", '{"version":1,').replay(0), /cut short/);
  assert.throws(() => new Recording("a", "\n"), /holds no games/);
  await assert.rejects(Recording.open({ name: "a", size: 2 ** 30 }), /limit of 256 MiB/);
});
