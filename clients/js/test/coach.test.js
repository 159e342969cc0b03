import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import {
  baseline,
  chooseMove,
  gradeMove,
  isVerse,
  load,
  MOVES,
  readGames,
  readVerse,
  reviewGame,
} from "../src/index.js";
import { defaultModel, root } from "./files.js";

/** Makes advice of the values of up, right, down and left. */
function adviceOf(...values) {
  const outcome = (value) => (value === undefined ? null : { after: [2, 2], reward: 0, value });
  return { move: "up", moves: Object.fromEntries(MOVES.map((move, i) => [move, outcome(values[i])])) };
}

test("a near tie is no mistake, at a low risk or a high one", () => {
  for (const [best, played, grade] of [
    [0.0001, 0.0001, "best"],
    [0.00001, 0.001, "good"],
    [0.5, 0.51, "good"],
    [0.001, 0.02, "inaccuracy"],
    [0.001, 0.1, "mistake"],
    [0.8, 1, "blunder"],
  ]) {
    assert.equal(gradeMove(adviceOf(-best, -played), "right", "risk").grade, grade, `${best} and ${played}`);
  }
});

test("a review tells a mistake from bad luck, and explains only a game that is over", () => {
  const game = (played) => [
    gradeMove(adviceOf(-0.001, -0.002), "right", "risk"),
    gradeMove(adviceOf(-0.001, -0.4), played, "risk"),
    gradeMove(adviceOf(-0.5), "up", "risk"),
  ];
  const [careful, careless] = ["up", "right"].map((played) => reviewGame(game(played), "risk", { over: true }));
  assert.deepEqual([careful.accuracy, careful.cause.kind, careful.cause.index], [1, "luck", 2]);
  assert.deepEqual([careless.accuracy, careless.cause.kind, careless.cause.index], [0, "mistake", 1]);
  assert.equal(reviewGame(game("right"), "risk").cause, null);
  assert.equal(reviewGame([], "risk", { over: true }).accuracy, 1);
});

test("an agent grades in one call, at full strength, and refuses what is no move", async () => {
  const agent = await load(defaultModel, { skill: 1 });
  const board = "1024 512 256 128 / 8 16 32 64 / 4 8 2 4 / 2 0 0 0";
  for (let seed = 0; seed < 5; seed++) {
    assert.deepEqual(
      agent.grade(board, "down", { seed, depth: 2 }),
      gradeMove(agent.advise(board, { depth: 2, skill: 10 }), "down", "risk"),
    );
  }
  assert.throws(() => agent.grade(board, "up"), /up changes nothing/);
  assert.throws(() => agent.grade(board, "north"), /"north" is not a move/);
  assert.throws(() => agent.bestMove(board, { skill: 11 }), /skill is 11/);
  assert.throws(() => agent.bestMove(board, { seed: 0.5 }), /seed is 0.5/);
});

test("what a hint advises is never poor", () => {
  const [deep, hint] = [adviceOf(-0.001, -0.1), adviceOf(-0.02, -0.01)];
  assert.equal(gradeMove(deep, "right", "risk", [hint]).grade, "best");
  assert.equal(gradeMove(deep, "right", "risk", [deep]).grade, "mistake");
  const agent = baseline({ rows: 3, columns: 3 });
  let spared = 0;
  for (let seed = 1; seed < 200; seed++) {
    const board = Array.from({ length: 9 }, (_, cell) => (1 << (((seed * 7919 * (cell + 3) ** 3) % 1009) % 7)) & ~1);
    const [auto, glance] = ["auto", 1].map((depth) => agent.bestMove(board, { depth }));
    if (!auto) continue;
    assert.ok(agent.grade(board, auto).regret < 0.25 && agent.grade(board, glance, { hintDepth: 1 }).regret < 0.25);
    if (agent.grade(board, glance).regret >= 0.25) spared++;
  }
  assert.ok(spared > 0);
});

test("a change of judge is no luck", () => {
  const moves = [gradeMove({ ...adviceOf(-0.001), by: "one" }, "up", "risk"), gradeMove(adviceOf(-0.4), "up", "risk")];
  assert.deepEqual(reviewGame(moves).luck, [0, 0]);
});

test("a recording is read as people save it, and a damaged one is refused by its line", () => {
  const line = readFileSync(join(root, "internal", "format", "gamelog", "testdata", "game-transitions.expected.jsonl"));
  const want = JSON.parse(line);
  const indented = JSON.stringify(want, null, 2);
  for (const text of [`${line}`.replace("0.1", "null"), `${indented}\r\n${indented}`, `\ufeff${line}\n${line}`]) {
    const games = readGames(Buffer.from(text));
    assert.deepEqual(games.at(games.count - 1), want);
  }
  assert.equal(readGames(line, { goal: 8 }).at(0).won, true);
  let seed = 1;
  function random(below) {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  }
  for (let i = 0; i < 2000; i++) {
    const at = 12 + random(line.length - 13);
    const text = `${line.subarray(0, at)}${["", "0", "4", "-", "[", '"', "u", "null"][random(8)]}${line.subarray(at + 1)}`;
    try {
      const game = readGames(text).at(0);
      assert.deepEqual(readGames(JSON.stringify(game)).at(0), game);
    } catch (error) {
      assert.match(`${error}`, /^RangeError: line 1: (?!.*(Cannot read|is not a function))/, text);
    }
  }
});

test("chooseMove makes of full-strength advice the move of a weaker agent", () => {
  const size = { rows: 3, columns: 5 };
  const agent = baseline(size, { depth: 1 });
  let slips = 0;
  for (let seed = 0; seed < 200; seed++) {
    const board = Array.from({ length: 15 }, (_, cell) => (1 << ((((seed + 7) * (cell + 3) ** 3) % 23) % 6)) & ~1);
    const advice = agent.advise(board);
    const move = chooseMove(advice, { skill: 2, seed, ...size });
    assert.equal(move, agent.bestMove(board, { skill: 2, seed }));
    if (move !== advice.move) slips++;
  }
  assert.ok(slips > 0);
});

test("a 2048verse replay reads alike as a file and as text", () => {
  const folder = join(root, "internal", "format", "verse", "testdata");
  const want = JSON.parse(readFileSync(join(folder, "replay-verse.expected.jsonl"), "utf8"));
  // The first digit of an event is part of the time taken, so any digit will do.
  const text = readFileSync(join(folder, "replay-verse.vrs"), "latin1").replace("_Y", "_\u00be");
  const wrapped = `\ufeff${text.slice(0, 50)}\r\n${text.slice(50)}\r\n`;
  for (const source of [text, Buffer.from(text, "latin1"), Buffer.from(wrapped), Buffer.from(wrapped, "utf16le")]) {
    assert.ok(isVerse(source));
    assert.deepEqual(readVerse(source), want);
  }
  assert.ok(!isVerse(JSON.stringify(want)));
  assert.throws(() => readVerse(text.slice(0, -1)), /cut short/);
  assert.throws(() => readVerse(`${text}?`), /character 127 after the header, "\?"/);
  assert.throws(() => readVerse("4x4-1_000000"), /starting tile 2: row 1, column 1 is not an empty cell/);
  assert.throws(() => readVerse("4x4-1_00000g010"), /move 1: up changes nothing/);
  assert.throws(() => readVerse("9x9-1_00000g"), /9x9 board is not supported/);
});
