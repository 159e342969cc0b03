// What the page's tests share.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, describe } from "node:test";
import { chromiumPath, launch, rl2048, serve, skipWithout, startFrom } from "./browser.js";
import { scratch } from "./files.js";

export const OPENING = [0, 0, 0, 0, 0, 64, 64, 0, 0, 0, 0, 0, 0, 0, 0, 0];
export const MIDDLE = [256, 128, 64, 32, 2, 4, 8, 16, 4, 4, 0, 2, 2, 0, 0, 0];

let browser;
export let server;

/** Runs a suite with a browser and a server of the shipped model. */
export function describePage(name, suite) {
  describe(name, { skip: skipWithout(chromiumPath, "Chromium") }, () => {
    before(async () => {
      [browser, server] = await Promise.all([launch(), serve()]);
    });
    after(() => Promise.all([browser?.close(), server?.stop()]));
    suite();
  });
}

/** Opens the page. The test fails if the page logs an error, or asks for anything from another site. */
export async function open(t, { url = server.url, tiles, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(90_000); // for a loaded machine
  const page = await context.newPage();
  const problems = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on(
    "request",
    (request) => new URL(request.url()).origin !== new URL(url).origin && problems.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  if (tiles) await startFrom(page, tiles);
  await page.goto(url);
  await page.locator(".tile").first().waitFor();
  return page;
}

/** Returns the tiles as they lie on the screen, once nothing moves any more. */
export function tilesOf(page) {
  return page.evaluate(async () => {
    do {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    } while (document.getAnimations().some((animation) => animation.playState === "running"));
    return [...document.querySelectorAll("td")].map((cell) => {
      const { x, y } = cell.getBoundingClientRect();
      const near = (box) => Math.hypot(box.x - x, box.y - y) < 2;
      return Number(
        [...document.querySelectorAll(".tile")].find((tile) => near(tile.getBoundingClientRect()))?.dataset.tile ?? 0,
      );
    });
  });
}

export const sum = (tiles) => tiles.reduce((a, b) => a + b);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
export const goAdvice = (agent, tiles, ...flags) =>
  JSON.parse(rl2048("move", agent, "--board", tiles.join(" "), "--json", ...flags));

/** Hosts a folder below /games/, as any static host would. The names that are asked for go into `fetched`. */
export async function host(t, folder, fetched = []) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const site = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/games/", "") || "index.html";
    fetched.push(name);
    response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
    response.end(readFileSync(join(scratch, folder, name === "/favicon.ico" ? "play/icon.svg" : name)));
  }).listen(0, "127.0.0.1");
  t.after(() => site.close());
  await once(site, "listening");
  return `http://127.0.0.1:${site.address().port}/games/`;
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Loads an address, or the same one again, and returns its tiles. */
export async function visit(page, url) {
  await (url ? page.goto(url) : page.reload());
  await page.locator(".tile").first().waitFor();
  return tilesOf(page);
}

/** Saves the game on show, and returns the file's path. */
export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save recording").click()]);
  const path = join(scratch, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
