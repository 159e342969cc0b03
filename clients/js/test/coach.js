// The JavaScript side of coach_test.go: it grades a game, and says what each skill plays on its boards.

import { json } from "node:stream/consumers";
import { baseline, load, reviewGame } from "../src/index.js";

const { model, size, boards, played, over, seed } = await json(process.stdin);
const agent = model ? await load(model) : baseline(size);
const moves = boards.map((board, i) => agent.grade(board, played[i]));
const skills = Array.from({ length: 10 }, (_, i) =>
  boards.map((board) => agent.bestMove(board, { depth: 1, skill: i + 1, seed: BigInt(seed) })),
);
const { luck, turningPoints, ...review } = reviewGame(moves, agent.unit, { over });
const graded = moves.map(({ bestValue, ...move }, i) => ({ ...move, best_value: bestValue, luck: luck[i] }));
console.log(JSON.stringify({ ...review, turning_points: turningPoints, moves: graded, skills }));
