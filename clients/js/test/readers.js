// The JavaScript side of readers_test.go: it reads each text, and gives null for one that it refuses.

import { json } from "node:stream/consumers";
import { parseBoard, readGames } from "../src/index.js";

/** Gives the games of a log or a replay, or the rule that a step of it breaks. */
function games(text) {
  try {
    const { count, at } = readGames(text);
    return Array.from({ length: count }, (_, i) => at(i)).map(
      ({ rules, start, moves, spawns }) => `${rules.rows}x${rules.columns} ${rules.goal} ${start} ${moves} ${spawns}`,
    );
  } catch (error) {
    if (error.message.includes("no move and new tile")) return [error.message];
    throw error;
  }
}

const readers = { board: parseBoard, games };
const { reader, texts } = await json(process.stdin);
const verdicts = texts.map(({ text, options }) => {
  try {
    return readers[reader](text, options);
  } catch (error) {
    // Anything else is a slip of the reader, and no verdict.
    if (error instanceof RangeError || /^(the|a) board is/.test(error.message)) return null;
    throw new Error(JSON.stringify(text), { cause: error });
  }
});
console.log(JSON.stringify(verdicts));
