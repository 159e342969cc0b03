// The Go program is held to the same table, by internal/format/model/verdicts_test.go.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { crc32 } from "node:zlib";
import { fromBytes, ModelError } from "../src/index.js";
import { container, defaultModel, root } from "./files.js";

const read = (name) => readFileSync(join(root, "internal", "format", "model", "testdata", name));
const table = JSON.parse(read("verdicts.json"));

function fileOf({ metadata, tensors = table.tensors }) {
  const header = { __metadata__: { crc32: "00000000" } };
  for (const [key, value] of Object.entries({ ...table.metadata, ...metadata })) {
    if (value !== null) header.__metadata__[key] = typeof value === "string" ? value : JSON.stringify(value);
  }
  const weights = [];
  for (const [name, length] of Object.entries(tensors)) {
    header[name] = { dtype: "F32", shape: [length], data_offsets: [4 * weights.length, 4 * (weights.length + length)] };
    weights.push(...Array(length).keys());
  }
  const file = container(header, Buffer.from(Float32Array.from(weights).buffer));
  file.write(crc32(file).toString(16).padStart(8, "0"), 34);
  return file;
}

function valuesOf(bytes, board) {
  const { moves } = fromBytes(bytes, { handOver: false }).advise(board, { depth: 1 });
  return ["up", "right", "down", "left"].map((move) => moves[move]?.value);
}

for (const name of table.files) {
  test(name, () => assert.deepEqual(valuesOf(read(name), table.board), [19, 16, 19, 17]));
}

for (const verdict of table.cases) {
  test(verdict.name, () => {
    if (verdict.refused) {
      const names = (error) => error instanceof ModelError && error.message.includes(verdict.refused);
      return assert.throws(() => fromBytes(fileOf(verdict)), names);
    }
    const left = valuesOf(fileOf(verdict), [2, 2, ...Array(14).fill(0)])[3];
    assert.ok(Math.abs(left - verdict.left) <= 1e-4, `left is worth ${left}`);
  });
}

test("a model loads without TextDecoder", (t) => {
  const files = [readFileSync(defaultModel), fileOf({ metadata: { config: "name: café ☕" } })];
  const want = files.map((file) => valuesOf(file, table.board));
  const { TextDecoder } = globalThis;
  t.after(() => Object.assign(globalThis, { TextDecoder }));
  delete globalThis.TextDecoder;
  const got = files.map((file) => valuesOf(file, table.board));
  assert.deepEqual(got, want);
});
