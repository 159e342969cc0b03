// The play page's main path in Firefox, from a static host. Playwright needs its own build of Firefox, so Puppeteer
// drives this one, over WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { firefoxPath, rl2048, skipWithout } from "./browser.js";
import { goAdvice, host, MIDDLE, tilesOf } from "./page.js";

const skip = skipWithout(firefoxPath, "Firefox");

test("in Firefox a board is entered, advised on, played, kept and reviewed", { skip }, async (t) => {
  rl2048("play", "--out", "site");
  const browser = await launch({ browser: "firefox", executablePath: firefoxPath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  const shows = (selector, text) => page.waitForSelector(`${selector}::-p-text(${JSON.stringify(text)})`);
  const click = (selector) => page.locator(selector).click();

  await page.goto(await host(t, "site"));
  await page.waitForSelector(".tile");
  await click("#mode-edit");
  await page.keyboard.type(MIDDLE.join(" "));
  assert.deepEqual(await tilesOf(page), MIDDLE);
  await page.waitForSelector(`.best[data-move=${goAdvice("default", MIDDLE, "--depth", "auto").move}]`);
  await click("#edit-play");
  await page.keyboard.press("ArrowLeft");
  await shows("#score", "8");
  const played = await tilesOf(page);
  await page.reload();
  await shows("#score", "8");
  assert.deepEqual(await tilesOf(page), played);

  await click("#mode-review");
  await shows("#accuracy", "Accuracy");
  await shows("#verdict-of-move", "Move 1 went left");
  assert.deepEqual(await tilesOf(page), MIDDLE);
  await click("#replay-take-over");
  await click("#autoplay");
  await page.waitForFunction(() => document.getElementById("score").textContent.length > 1);
  assert.deepEqual(problems, []);
});
