// The owner's settings.json, laid over what `rl2048 play` wrote.

import assert from "node:assert/strict";
import test from "node:test";
import { readSettings } from "../play/settings.js";
import { STANDARD } from "./files.js";

const offer = { agent: "a", model: "m", rules: STANDARD, depths: [1, "auto"], depth: "auto" };
const others = ["b", "c"].map((agent) => ({ ...offer, agent }));
const site = { ...offer, labels: [], other_models: others };
const read = (edits) => readSettings(site, JSON.stringify(edits), "http://localhost/");

test("the owner's keys go before the site's, and need no others beside them", () => {
  const { agent, rules, depths, depth, otherModels, complaints } = read({
    agent: "Mine",
    rules: { goal: 512 },
    depth: 2,
    other_models: ["c", "gone", { ...offer, agent: "d", unit: "risk" }],
  });
  assert.deepEqual([agent, rules.goal, rules.rows, depths, depth], ["Mine", 512, 4, [1, 2, "auto"], 2]);
  assert.deepEqual([otherModels.map(({ agent }) => agent), complaints], [["c", "d"], []]);
  assert.equal(read({ depths: [1, 2] }).depth, 2);
  assert.equal(read({ model: "own", rules: { rows: 3 } }).rules.rows, 3);
});

test("a slip is named by its key, and costs only that key", () => {
  for (const [edits, message] of [
    [{ lables: [] }, /"lables" is not a key/],
    [{ agent: 7 }, /"agent": 7 is not text/],
    [{ model: "http://example.invalid/m" }, /"model": .* is not an address on this site/],
    [{ rules: { goal: 2000 } }, /"rules": goal is 2000/],
    [{ rules: { fourChance: 1 } }, /"rules": "fourChance" is not a key/],
    [{ rules: { rows: 5 } }, /"rules": they are for 5x4, but the model plays 4x4/],
    [{ depths: 3 }, /"depths": 3 is not a list/],
    [{ depth: 99 }, /"depth": 99 is not "auto" or a number/],
    [{ other_models: [{ ...offer, after_win: 1 }] }, /"other_models": "after_win": 1 is not/],
  ]) {
    const { complaints, ...settings } = read({ ...edits, labels: ["Egg"] });
    assert.match(complaints.join(), message);
    assert.deepEqual({ ...settings, complaints: [] }, read({ labels: ["Egg"] }));
  }
  assert.match(readSettings(site, '{"agent": "a",}', "http://localhost/").complaints[0], /not valid JSON/);
});
