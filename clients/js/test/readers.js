// The JavaScript side of readers_test.go: it reads each text, and gives null for one that it refuses.

import { json } from "node:stream/consumers";
import { parseBoard } from "../src/index.js";

const readers = { board: parseBoard };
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
