import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { fromBytes, load, ModelError } from "../src/index.js";
import { CORNER, container, defaultModel, makeModel, SCORE, STANDARD } from "./files.js";

const board = [2, 2, 4, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 2];
const good = makeModel();

function failure(bytes) {
  try {
    fromBytes(bytes).advise(board);
  } catch (error) {
    assert.ok(error instanceof ModelError, error.stack);
    return error;
  }
  assert.fail("the file was accepted");
}

test("a model loads from an address, a path or bytes", async (t) => {
  const bytes = readFileSync(defaultModel);
  const server = createServer(({ url }, response) => {
    if (url === "/missing") response.writeHead(404);
    response.end(url === "/model" ? bytes : "<!DOCTYPE html><title>My game</title>");
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const site = `http://127.0.0.1:${server.address().port}`;

  const want = fromBytes(bytes).advise(board);
  const unaligned = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
  for (const source of [
    `${site}/model`,
    new URL("/model", site),
    await fetch(`${site}/model`),
    defaultModel,
    pathToFileURL(defaultModel),
    new Blob([bytes]),
    Uint8Array.from(bytes).buffer,
    new DataView(unaligned.buffer, unaligned.byteOffset, unaligned.length),
  ]) {
    assert.deepEqual((await load(source, { name: "model" })).advise(board), want);
  }
  await assert.rejects(load(`${site}/missing`), { code: "unavailable", message: /\/missing: .*answered 404/ });
  await assert.rejects(load(`${site}/fallback`), { code: "not-a-model", message: /\/fallback: .*an HTML page/ });
  await assert.rejects(load("nowhere.safetensors"), { code: "unavailable", message: /^nowhere.safetensors: .*ENOENT/ });
  await assert.rejects(load(undefined), TypeError);
});

test("an agent does not depend on the bytes that it came from", () => {
  const bytes = Buffer.from(good);
  const agent = fromBytes(bytes);
  bytes.fill(0);
  assert.deepEqual(agent.advise(board), fromBytes(good).advise(board));
});

test("a file cut anywhere is called cut short", () => {
  for (let length = 1; length < good.length; length++)
    assert.equal(failure(good.subarray(0, length)).code, "cut-short");
});

test("any flipped bit is noticed, and past the header it is called damage", () => {
  const dataStart = good.length - 64;
  for (let bit = 0; bit < 8 * good.length; bit++) {
    const flipped = Buffer.from(good);
    flipped[bit >> 3] ^= 1 << (bit & 7);
    const { code, message } = failure(flipped);
    assert.match(message, /damaged/, `bit ${bit}`);
    if (bit >> 3 >= dataStart) assert.equal(code, "damaged");
  }
});

test("other files are named for what they are", () => {
  const huge = Buffer.concat([Buffer.from([0, 0, 0, 0, 0, 1, 0, 0]), Buffer.from("{}")]);
  for (const [bytes, message] of [
    ["", /empty/],
    ["version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", /Git LFS pointer/],
    ["\ufeff\n\n<html><body>Not found", /HTML page/],
    [gzipSync(good), /compressed/],
    [[0, 4, 0, 0, 0, 4, 0x23, 1, 0, 0], /TDL2048\+/],
    ["seed: 1\nworkers: 2\n", /not a safetensors file/],
    [
      container({ w: { dtype: "F32", shape: [1], data_offsets: [0, 4] } }, Buffer.alloc(4)),
      /not one that rl2048 wrote/,
    ],
    [huge, /claims 1099511627776 bytes/],
  ]) {
    const error = failure(Buffer.from(bytes));
    assert.equal(error.code, "not-a-model");
    assert.match(error.message, message);
  }
});

test("a whole file with wrong contents says what is wrong", () => {
  const patched = Buffer.from(good);
  patched.writeFloatLE(Number.NaN, good.length - 4);
  const tensor = { dtype: "F32", shape: [1], data_offsets: [0, 4] };
  const network = (changes) => makeModel({ network: { ...CORNER, ...changes } });
  const objective = (changes) => makeModel({ objective: { ...SCORE, ...changes } });
  for (const [bytes, code, message] of [
    [makeModel({}, Array(16).fill(0).with(5, Number.NaN)), "not-finite", /"stage0.tuple0" holds NaN .* index 5/],
    [container({ a: tensor, b: tensor }, Buffer.alloc(4)), "damaged", /overlap/],
    [patched, "damaged", /checksum.*holds NaN/],
    [makeModel({ network: { ...CORNER, symmetric: true } }, Array(16).fill(3e38)), "not-finite", /too large/],
    [makeModel({ format_version: "9", kind: "new" }), "newer-format", /version 9 is newer.*upgrade rl2048$/],
    [makeModel({ format_version: "x" }), "invalid", /not a format version/],
    [makeModel({ kind: "constructor" }), "invalid", /not a kind of network/],
    [makeModel({ dtype: "f16" }), "invalid", /dtype "f16"/],
    [makeModel({ dtype: "i8" }), "invalid", /of type "F32", not I8/],
    [makeModel({ rules: "{" }), "invalid", /rules: /],
    [makeModel({ rules: { ...STANDARD, rows: 9 } }), "invalid", /9x4 board is not supported/],
    [makeModel({ network: "null" }), "invalid", /tuples/],
    [network({ tuples: [[0, 1, 2, 3, 4, 5, 6]] }), "invalid", /has 64 bytes, but the network needs 1073741824/],
    [network({ tuples: [[16]] }), "invalid", /not on a 4x4 board/],
    [network({ tuples: [[0], [1]] }), "invalid", /"stage0.tuple1" is missing/],
    [network({ stages: { by: "tile", from: [8, 4] } }), "invalid", /rising order/],
    [objective({ terms: [] }), "invalid", /terms for each/],
    [objective({ terms: [null] }), "invalid", /holds null/],
  ]) {
    const error = failure(bytes);
    assert.match(error.message, message);
    assert.equal(error.code, code);
  }
});
