// The JavaScript side of parity_test.go: it reads a model's path, or the rules of the baseline, and runs of boards, and prints its advice.

import { json } from "node:stream/consumers";
import { baseline, load } from "../src/index.js";

const { model, size, runs } = await json(process.stdin);
const agent = model === "expectimax" ? baseline(size) : await load(model);
console.log(JSON.stringify(runs.map(({ boards, options }) => boards.map((board) => agent.advise(board, options)))));
