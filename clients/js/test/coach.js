// The JavaScript side of coach_test.go: it grades a game, and says what each skill plays on its boards.

import { json } from "node:stream/consumers";
import { baseline, load, reviewGame } from "../src/index.js";

const { model, size, boards, played, over, seed } = await json(process.stdin);
const agent = model ? await load(model, { name: model }) : baseline(size);
const moves = played.map((move, i) => agent.grade(boards[i], move, { next: boards[i + 1], inferred: true }));
const skills = Array.from({ length: 10 }, (_, i) =>
  boards.slice(0, -1).map((board) => agent.bestMove(board, { depth: 1, skill: i + 1, seed: BigInt(seed) })),
);
const { turningPoints, ...review } = reviewGame(moves, agent.unit, { over });
const graded = moves.map((move) => ({
  ...move,
  best_value: move.bestValue,
  worst_regret: move.worstRegret,
  also_fits: move.alsoFits,
}));
console.log(JSON.stringify({ ...review, turning_points: turningPoints, moves: graded, skills }));
