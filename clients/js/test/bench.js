// Times a model's moves on the boards of its own games: npm run bench [-- MODEL]

import { Game } from "../play/game.js";
import { load, MOVES } from "../src/index.js";
import { defaultModel } from "./files.js";

const BOARDS = 2000;
const [began, cpuBefore] = [performance.now(), process.cpuUsage()];
const agent = await load(process.argv[2] ?? defaultModel, { exponents: true });
const cpuSince = (before) => Object.values(process.cpuUsage(before)).reduce((sum, part) => sum + part) / 1000;
console.log(`load: ${(performance.now() - began).toFixed(0)} ms, ${cpuSince(cpuBefore).toFixed(0)} ms of CPU`);

const game = new Game(agent.rules);
const boards = [];
for (let seed = 1; boards.length < BOARDS; seed++) {
  for (let state = game.start(seed); !game.isOver(state) && !game.isWon(state); ) {
    boards.push(state.cells);
    const after = game.slide(state, MOVES.indexOf(agent.bestMove(state.cells)));
    state = game.place(after, game.draw(after));
  }
}

for (const depth of [2, 1, "auto", 3]) {
  const sample = boards.filter((_, i) => depth !== 3 || i % 10 === 0);
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  for (const board of sample) agent.bestMove(board, { depth });
  const each = (ms) => (ms / sample.length).toFixed(3);
  console.log(`depth ${depth}: ${each(performance.now() - start)} ms a move, ${each(cpuSince(cpu))} ms of CPU`);
}
