// The goal that suits a board. This file mirrors env/board/goal.go.

/** @import * as api from "../api.js" */
import { CELLS, readSize, spawnsOf, tileOf } from "./board.js";

/** The goal of a board with at least so many cells. */
const GOALS = { 4: 16, 6: 64, 8: 256, 9: 512, 12: 1024, 15: 2048, 18: 4096, 20: 8192, 24: 16384, 30: 32768 };

/** @type {typeof api.goalFor} */
export function goalFor({ rows, columns, fourChance = 0.1, spawns }) {
  readSize(rows, columns);
  const cells = rows * columns;
  const goal = Math.max(...Object.entries(GOALS).map(([from, goal]) => (cells >= Number(from) ? goal : 0)));
  const tiles = spawnsOf({ fourChance, spawns }).flatMap(({ exponent, chance }) =>
    chance > 0 ? tileOf(exponent) : [],
  );
  // Without 2s it is the same game in larger numbers, which only a small board needs to follow.
  return Math.max(cells < CELLS ? (goal * tiles[0]) / 2 : goal, 2 * Math.max(...tiles));
}
