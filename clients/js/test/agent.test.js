import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pickExponent } from "../src/board.js";
import { baseline, fromBytes, MOVES } from "../src/index.js";
import { defaultModel, makeModel, root, STANDARD } from "./files.js";

const agent = fromBytes(makeModel());
const rows = [
  [2, 2, 4, 0],
  [0, 0, 0, 0],
  [0, 8, 0, 0],
  [0, 0, 0, 2048],
];
const transpose = (lines) => lines[0].map((_, i) => lines.map((line) => line[i]));
const mapCells = (lines, change) => lines.map((line, i) => line.map((cell, j) => change(cell, i, j)));

test("advice has each move's afterstate, reward and value", () => {
  assert.deepEqual(agent.advise(rows), {
    move: "left",
    moves: {
      up: { after: [2, 2, 4, 2048, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], reward: 0, value: 100 },
      right: { after: [0, 0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 2048], reward: 4, value: 4 },
      down: { after: [0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 8, 4, 2048], reward: 0, value: 0 },
      left: { after: [4, 4, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 2048, 0, 0, 0], reward: 4, value: 204 },
    },
    by: "model",
    unit: "points",
  });
  assert.deepEqual(agent.rules, { rows: 4, columns: 4, goal: 2048, fourChance: 0.1 });
});

test("the baseline stands in where the model cannot tell the tiles apart", () => {
  const small = fromBytes(makeModel({ network: { tuples: [[0]], radix: 12 } }, new Array(12).fill(1)), {
    name: "mine",
  });
  const withTop = (top) => [top, ...rows.slice(0, 3)];
  for (const [top, by] of [
    [[2048, 2, 2048, 4], "mine"],
    [[2048, 2048, 2, 4], "expectimax"],
    [[4096, 2, 0, 4], "expectimax"],
  ]) {
    assert.equal(small.advise(withTop(top)).by, by);
    assert.equal(small.reads(withTop(top)), by === "mine");
    assert.equal(small.advise(withTop(top), { handOver: false }).by, "mine");
  }
  const past = withTop([4096, 2, 0, 4]);
  assert.deepEqual(small.advise(past), baseline().advise(past));
  assert.equal(small.bestMove(past), baseline().bestMove(past));
  assert.deepEqual(small.grade(past, "left"), baseline().grade(past, "left"));
});

test("a lost or empty board has no move", () => {
  const none = { move: null, moves: { up: null, right: null, down: null, left: null }, by: "model", unit: "points" };
  const lost = mapCells(rows, (_, i, j) => 2 << ((i + j) % 2));
  for (const depth of [1, 3, "auto"]) assert.deepEqual(agent.advise(lost, { depth }), none);
  assert.equal(agent.bestMove(new Array(16)), null);
});

test("a board is read in every form that clients hold", () => {
  const exponents = mapCells(rows, (tile) => Math.log2(tile || 1));
  const grid = {
    size: 4,
    cells: mapCells(transpose(rows), (value, x, y) => (value ? { position: { x, y }, value } : null)),
  };
  const state = { grid, score: 0, over: false };
  for (const [board, options] of [
    [rows.flat()],
    [Uint16Array.from(rows.flat())],
    [rows.map((row) => Int32Array.from(row))],
    [mapCells(rows, (tile) => tile || null)],
    [mapCells(rows, (tile) => tile || undefined).flat()],
    [mapCells(rows, (tile) => (tile ? ` ${tile}\n` : ""))],
    [mapCells(rows, (value) => ({ value, sprite: {} }))],
    [exponents, { exponents: true }],
    [exponents.flat(), { exponents: true }],
    [transpose(rows), { columnMajor: true }],
    [transpose(exponents).flat(), { columnMajor: true, exponents: true }],
    [grid],
    [grid, { exponents: true, columnMajor: false }],
    [state],
    [JSON.stringify(state)],
    [JSON.stringify(rows)],
    ["2 2 4 . / . . . . / . 8 . . / . . . 2048"],
    ["[[2 2 4 0]\r\n [0 0 0 0]\r\n [0 8 0 0]\r\n [0 0 None 2048]]"],
  ]) {
    const before = structuredClone(board);
    assert.deepEqual(agent.advise(board, options), agent.advise(rows), JSON.stringify(board));
    assert.deepEqual(board, before);
  }
});

test("a smaller board is given by its own cells or on the whole grid", () => {
  const small = fromBytes(makeModel({ rules: { ...STANDARD, rows: 2, columns: 3 } }));
  const own = rows.slice(0, 2).map((row) => row.slice(0, 3));
  const whole = [2, 2, 4, ...Array(13).fill(0)];
  for (const [board, options] of [[own], [own.flat()], [transpose(own), { columnMajor: true }], [whole]]) {
    assert.deepEqual(small.advise(board, options).moves.right.after, [0, 4, 4, ...Array(13).fill(0)]);
  }
  assert.throws(() => small.advise(rows), /row 3, column 2 is outside a 2x3 board/);
});

test("options given at loading are defaults that a call can override", () => {
  const deep = fromBytes(makeModel(), { depth: 2, fourChance: 0 });
  assert.deepEqual(deep.advise(rows), agent.advise(rows, { depth: "2", fourChance: 0 }));
  assert.notDeepEqual(deep.advise(rows), agent.advise(rows, { depth: 2 }));
  assert.deepEqual(deep.advise(rows, { depth: 1, exponents: undefined }), agent.advise(rows));
});

test("wrong boards and options are named", () => {
  const withCell = (cell) => rows.flat().with(6, cell);
  for (const [board, options, message] of [
    [rows.flat().slice(1), {}, /has 15 cells, but a 4x4 board has 16/],
    [rows.slice(1), {}, /has 3 rows/],
    [rows.with(1, [0, 0, 0]), {}, /row 2 has 3 cells/],
    [rows.with(2, null), { columnMajor: true }, /column 3 has 1 cell/],
    [{ size: 5, cells: Array(5).fill(Array(5).fill(null)) }, {}, /has 5 columns/],
    [new Array(1e9), {}, /has 1000000000 cells/],
    [withCell(3), {}, /row 2, column 3: 3 is not a tile.*\{exponents: true\}/],
    ...[2 ** 31, -2, 2.5, Number.NaN, "x", true, {}].map((cell) => [
      withCell(cell),
      {},
      /row 2, column 3: .* is not a tile/,
    ]),
    [rows, { exponents: true }, /row 4, column 4: 2048 is not an exponent/],
    ['{"grid":', {}, /not valid JSON/],
    ...[null, undefined, 7, {}].map((board) => [board, {}, /a board is a list/]),
    ...[0, 9, 1.5, "deep", true].map((depth) => [rows, { depth }, /from 1 to the limit of 8/]),
    [rows, { fourChance: 10 }, /fourChance is 10/],
    [rows, { goal: 1000 }, /goal is 1000/],
    [rows, { spawns: { 2: 0.5, 3: 0.5 } }, /"3" cannot be a new tile/],
    [rows, { spawns: { 2: 0.9, 8: 0.2 } }, /add up to 1.1, not to 1/],
    [rows, { dept: 2 }, /"dept" is not an option/],
    [rows, 2, /such as \{depth: 2\}/],
  ]) {
    assert.throws(() => agent.advise(board, options), message);
  }
});

test("a risk model takes the win of the game being played", () => {
  const model = fromBytes(readFileSync(defaultModel));
  for (const [tile, options] of [
    [1024, {}],
    [256, { goal: 512 }],
  ]) {
    for (const depth of [1, 2, 3, "auto"]) {
      const { move, moves } = model.advise(`${tile} ${tile} 4 2 / 2 8 16 4 / 4 2 8 2 / 2 4 2 0`, { ...options, depth });
      assert.deepEqual([move, moves.right.value, moves.left.value], ["right", 0, 0]);
      assert.ok(moves.down.value < 0);
    }
  }
});

test("tiles merge past 32768, on any size", () => {
  const { after, reward } = agent.advise([32768, 32768, ...Array(14).fill(0)]).moves.left;
  assert.deepEqual([after[0], reward], [65536, 65536]);
  const big = 2 ** 29;
  const { left } = baseline({ rows: 2, columns: 5 }).advise(`${big} ${big} . ${big} ${big} / . 2 2 2 .`).moves;
  assert.deepEqual([left.after, left.reward], [[2 * big, 2 * big, 0, 0, 0, 4, 2, 0, 0, 0], 4 * big + 4]);
});

test("the baseline checks its rules, and keeps a table of new tiles only if it must", () => {
  assert.deepEqual(baseline({ spawns: { 2: 0.75, 4: 0.25, 8: 0 } }).rules, { ...agent.rules, fourChance: 0.25 });
  assert.deepEqual(baseline({ spawns: { 2: 0.5, 8: 0.5 } }).rules.spawns, { 2: 0.5, 8: 0.5 });
  assert.throws(() => baseline({ rows: 9 }), /a 9x4 board is not supported/);
  assert.throws(() => baseline({ size: 5 }), /"size" is not an option/);
  assert.throws(() => baseline({ goal: 8, spawns: { 8: 1 } }), /larger than any new tile/);
});

test("the lowest random numbers pick the largest new tiles", () => {
  const picks = (rules) => [0, 0.124, 0.125, 0.374, 0.375, 0.99].map((uniform) => pickExponent(rules, uniform));
  assert.deepEqual(picks({ spawns: { 2: 0.625, 4: 0.25, 16: 0.125 } }), [4, 4, 2, 2, 1, 1]);
  assert.deepEqual(picks({ fourChance: 0.125 }), [2, 2, 1, 1, 1, 1]);
});

const reference = join(root, "..", "shared", "reference", "original-moves.jsonl");
test("moves are those of the original game", { skip: !existsSync(reference) && "it needs the reference data" }, () => {
  for (const line of readFileSync(reference, "utf8").trim().split("\n")) {
    const known = JSON.parse(line);
    const { moves } = agent.advise(known.board);
    for (const move of MOVES) {
      assert.deepEqual(moves[move] && { after: moves[move].after, reward: moves[move].reward }, known[move]);
    }
  }
});
