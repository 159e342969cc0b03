// The play page's main path in Firefox, from a static host. Playwright needs its own build of Firefox, so Puppeteer
// drives this one, over WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { firefoxPath, rl2048, skipWithout } from "./browser.js";
import { goAdvice, host, hostGame, MIDDLE, tilesOf } from "./page.js";

const skip = skipWithout(firefoxPath, "Firefox");

test("in Firefox a board is entered, advised on, played, kept and reviewed, and a game is followed", {
  skip,
}, async (t) => {
  rl2048("play", "--out", "site");
  const browser = await launch({ browser: "firefox", executablePath: firefoxPath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  const shows = (selector, text) => page.waitForSelector(`${selector}::-p-text(${JSON.stringify(text)})`);
  const click = (selector) => page.locator(selector).click();

  await page.goto(await host(t, "site"));
  await shows("#agent", "default, in this browser");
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

  const bookmark = await page.$eval("#bookmarklet", (link) => link.href);
  await page.goto(await hostGame(t));
  await page.evaluate((tiles) => show(tiles), MIDDLE);
  await page.$eval("#bookmark", (link, href) => Object.assign(link, { href }), bookmark);
  await click("#bookmark");
  const hint = () => document.getElementById("rl2048-hint").textContent.includes("says default");
  await page.waitForFunction(hint, { polling: 200, timeout: 90_000 });
  assert.deepEqual(problems, []);
});
