// Models that come late, in part or not at all.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { download } from "../play/download.js";
import { rl2048 } from "./browser.js";
import { CORNER, makeModel, scratch } from "./files.js";
import { button, describePage, goAdvice, host, listen, MIDDLE, open, press, shows, tilesOf } from "./page.js";

test("a download tells its progress, and why it failed", async (t) => {
  const origin = await listen(t, ({ url }, response) => {
    if (url === "/silent") return;
    if (url === "/refused") return response.destroy();
    response.writeHead(url === "/missing" ? 404 : 200, { "Content-Length": 6 });
    response.write("abc", () => ({ "/whole": () => response.end("def"), "/cut": () => response.destroy() })[url]?.());
  });
  let last;
  const bytes = await download(`${origin}/whole`, (progress) => (last = progress));
  assert.deepEqual([Buffer.from(bytes).toString(), last], ["abcdef", { received: 6, total: 6 }]);
  for (const [path, message, stallMs] of [
    ["missing", /the server answered 404/],
    ["refused", /the server cannot be reached/],
    ["cut", /the connection broke/],
    ["silent", /nothing came for 0.1 seconds/, 100],
    ["stalled", /nothing came for 0.1 seconds/, 100],
  ]) {
    await assert.rejects(
      download(`${origin}/${path}`, () => {}, { stallMs }),
      message,
    );
  }
});

describePage("downloads", () => {
  before(() => rl2048("play", "--out", "site"));

  test("while the model stalls the baseline advises, and the model takes over when it has come", async (t) => {
    let finish;
    const url = await host(t, "site", (name, file, response) => {
      if (name !== "model.safetensors") return false;
      response.writeHead(200, { "Content-Length": file.length }).write(file.subarray(0, 100_000));
      finish = () => response.end(file.subarray(100_000));
      return true;
    });
    const page = await open(t, { url, tiles: MIDDLE, loads: false });
    await button(page, "Hint").click();
    await shows(page, "#agent-note", "default has not loaded, so the expectimax baseline advises");
    await shows(page, "#download-text", /Downloading default: 0.1 of \d/);
    await page.locator(".value.best").waitFor();
    await shows(page, "#meaning", "worth to expectimax");
    finish();
    await shows(page, "#meaning", "as default estimates it");
    await page.locator("#downloads").waitFor({ state: "hidden" });
  });

  test("marathon is fetched only past the win, and again after a failure and a cut", async (t) => {
    let [fault, tries] = ["refuse", 0];
    const url = await host(t, "site", (name, file, response) => {
      if (!name.endsWith("after-win.safetensors")) return false;
      tries++;
      if (fault === "refuse") response.writeHead(503).end();
      if (fault === "cut") response.end(file.subarray(0, 100_000));
      return fault !== "";
    });
    const page = await open(t, { url, tiles: [1024, 1024, ...Array(14).fill(0)], loads: false });
    await shows(page, "#agent", "default, in this browser");
    await press(page, "h", "ArrowLeft");
    await page.getByRole("dialog", { name: "You win!" }).waitFor();
    await page.locator(".value.best").waitFor();
    assert.equal(tries, 0);
    await button(page, "Keep playing").click();
    await shows(page, "#download-problem", /marathon .* did not download: the server answered 503/);
    await shows(page, "#agent-note", "marathon has not loaded, so");
    await page.locator(".value.best").waitFor();
    fault = "cut";
    await shows(page, "#download-problem", "the file is cut short");
    fault = "";
    await page.locator("#retry").dispatchEvent("click");
    await shows(page, "#agent-note", "Past the win, marathon takes over");
    const { move } = goAdvice("marathon", await tilesOf(page), "--depth", "auto");
    await page.locator(`.best[data-move=${move}]`).waitFor();
  });

  test("a model that cannot read the board hands over to a shipped one", async (t) => {
    const weights = Array.from({ length: 8 }, (_, exponent) => exponent);
    writeFileSync(join(scratch, "small.safetensors"), makeModel({ network: { ...CORNER, radix: 8 } }, weights));
    rl2048("play", "small.safetensors", "--out", "small");
    const page = await open(t, { url: await host(t, "small"), tiles: MIDDLE });
    await button(page, "Hint").click();
    await shows(page, "#agent-note", "small.safetensors cannot tell these tiles apart, so default advises");
  });
});
