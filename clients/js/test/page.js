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

/**
 * Opens the page. The test fails if the page logs an error, or asks for anything from another site.
 * Without `loads` the agent is not waited for, and failed requests are expected.
 */
export async function open(t, { url = server.url, tiles, loads = true, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(90_000); // for a loaded machine
  const page = await context.newPage();
  const problems = [];
  page.on("console", (message) => {
    const expected = !loads && message.text().startsWith("Failed to load resource");
    if (["error", "warning"].includes(message.type()) && !expected) problems.push(message.text());
  });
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
  if (loads) await shows(page, "#agent", /, (in this browser|on the server)/);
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

/** Serves on a free port until the test ends, and returns the origin. */
export async function listen(t, handle) {
  const site = createServer(handle).listen(0, "127.0.0.1");
  t.after(() => site.close().closeAllConnections());
  await once(site, "listening");
  return `http://127.0.0.1:${site.address().port}`;
}

/** Hosts a folder below /games/, as any static host would. `meddle` sees each file first, and may answer in its place. */
export async function host(t, folder, meddle = () => false) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const origin = await listen(t, (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/games/", "") || "index.html";
    const file = readFileSync(join(scratch, folder, name === "/favicon.ico" ? "play/icon.svg" : name));
    response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
    if (!meddle(name, file, response)) response.end(file);
  });
  return `${origin}/games/`;
}

/** Hosts a page with the original game's markup, on an origin of its own. */
export function hostGame(t) {
  const page = readFileSync(new URL("data/game.html", import.meta.url));
  return listen(t, (_, response) => response.setHeader("Content-Type", "text/html").end(page));
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Loads an address, or the same one again, and returns its tiles. */
export async function visit(page, url) {
  await (url ? page.goto(url) : page.reload());
  await page.locator("td").first().waitFor();
  return tilesOf(page);
}

/** Saves the game on show, and returns the file's path. */
export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save recording").click()]);
  const path = join(scratch, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
