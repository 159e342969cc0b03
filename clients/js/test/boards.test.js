import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { parseBoard } from "../src/index.js";
import { root } from "./files.js";

/** The table that Go and the move API are held to. */
const cases = JSON.parse(readFileSync(join(root, "internal", "testkit", "boardcases", "boards.json"), "utf8"));
const write = (rows) => rows.map((row) => row.join(" ")).join(" / ");

/** Returns a text, and also what it holds if it is JSON. */
function formsOf(text) {
  try {
    const parsed = JSON.parse(text);
    return typeof parsed === "object" ? [text, parsed] : [text];
  } catch {
    return [text];
  }
}

test("each board gets the verdict that Go gives it", () => {
  for (const { name, text, size: [rows, columns] = [4, 4], exponents, want, error } of cases) {
    for (const board of formsOf(text)) {
      const read = () => write(parseBoard(board, { rows, columns, exponents }));
      if (error) assert.throws(read, ({ message }) => message.includes(error), name);
      else assert.equal(read(), want, name);
    }
  }
});

test("the size of a board is found if it is square, or is given in rows", () => {
  const sizeless = ["2x3, flat", "2x3 as a code", "2x3 on the 4x4 grid", "2x5 as a code"];
  for (const { name, text, exponents, want } of cases) {
    if (want && !sizeless.includes(name)) assert.equal(write(parseBoard(text, { exponents })), want, name);
  }
  assert.equal(write(parseBoard("2 4 / 8 16 / 0 32", { columnMajor: true })), "2 8 0 / 4 16 32");
  assert.throws(() => parseBoard("2 2 4 / 0 0 0 0 0 / 0 0 0 0 0"), /row 1 has 3 cells, but a 3x5 board/);
  assert.throws(() => parseBoard(Array(9).fill(Array(9).fill(0))), /has 9 rows/);
  assert.throws(() => parseBoard("0 ".repeat(1e6)), /longer than the limit/);
});
