// Seeded damage to a model's metadata. readers_test.go does the same to boards and games, against Go.

import assert from "node:assert/strict";
import test from "node:test";
import { fromBytes, MOVES, ModelError } from "../src/index.js";
import { CORNER, makeModel, SCORE, STANDARD } from "./files.js";

const PIECES = ["", "0", "-1", "9", "1e9", "null", "[]", "{}", '""', "true", "[", "}", ",", '"'];

test("a model with mutated metadata is refused as such, or plays", () => {
  let seed = 2048;
  function random(below) {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  }
  const members = Object.entries({ rules: STANDARD, objective: SCORE, network: CORNER });
  let played = 0;
  for (let i = 0; i < 1200; i++) {
    const [key, member] = members[i % members.length];
    const tokens = JSON.stringify(member).match(/"[^"]*"|[\w.]+|\[\[.*?\]\]|\{\}|./g);
    tokens[random(tokens.length)] = PIECES[random(PIECES.length)];
    try {
      assert.ok(
        MOVES.includes(fromBytes(makeModel({ [key]: tokens.join("") })).bestMove("2 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0")),
      );
      played++;
    } catch (error) {
      assert.ok(error instanceof ModelError, `${tokens.join("")}: ${error.stack}`);
    }
  }
  assert.ok(played > 0);
});
