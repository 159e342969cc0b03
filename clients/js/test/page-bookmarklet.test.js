// The bookmarklet in Chromium, on a page with the original game's markup.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, describePage, goAdvice, hostGame, MIDDLE, OPENING, open, press, shows, tilesOf } from "./page.js";

/** Shows a board on the game's page, and clicks the play page's bookmark there. */
async function follow(t, change = (bookmark) => bookmark) {
  const page = await open(t);
  await button(page, "Follow").click();
  const bookmark = change(await page.getByRole("link", { name: "2048 hints" }).getAttribute("href"));
  const game = await page.context().newPage();
  await game.goto(await hostGame(t));
  await game.evaluate((tiles) => show(tiles, 1000), MIDDLE);
  await game.locator("#bookmark").evaluate((link, href) => Object.assign(link, { href }), bookmark);
  const [popup] = await Promise.all([game.waitForEvent("popup"), game.locator("#bookmark").click()]);
  const advises = (tiles) =>
    shows(game, "#rl2048-hint", RegExp(`${goAdvice("default", tiles, "--depth", "auto").move}Risk .*says default`));
  return { page, game, popup, advises };
}

describePage("the bookmarklet", () => {
  test("it shows each board's hint on the game's page, and the game can be reviewed", async (t) => {
    const { game, popup, advises } = await follow(t);
    await advises(MIDDLE);
    const next = [256, 128, 64, 32, 2, 4, 8, 16, 8, 2, 0, 0, 2, 0, 0, 4];
    await game.evaluate((tiles) => show(tiles, 1008), next);
    await shows(popup, "#score", "1,008");
    await advises(next);
    await press(popup, "r");
    await shows(popup, "#verdict-of-move", "Move 1 went left: ");
    assert.deepEqual(await tilesOf(popup), MIDDLE);

    await game.evaluate(() => show([3, 5, 0, 0]));
    await shows(game, "#rl2048-hint", "This board cannot be read: row 1, column 1");
    await game.evaluate(() => show([2, 4, 0, 0, 0, 0, 0, 0, 0]));
    await shows(game, "#rl2048-hint", "says expectimax");
    await popup.close();
    await shows(game, "#rl2048-hint", "is closed");
  });

  test("a bookmark that the page did not make is asked about, and each side heeds only the other", async (t) => {
    const { page, game, popup, advises } = await follow(t, (bookmark) =>
      bookmark.replace(/(?<=%22)\d+(-\d+){3}/, "other"),
    );
    await shows(popup, "#prompt", `The page at ${new URL(game.url()).origin} asks for hints`);
    assert.equal((await tilesOf(popup)).filter(Boolean).length, 0);
    await button(popup, "Allow").click();
    await advises(MIDDLE);

    const post = (target, message) =>
      target.evaluate((message) => {
        postMessage(message, "*");
        return new Promise((done) => addEventListener("message", () => done()));
      }, message);
    const rows = [0, 4, 8, 12].map((first) => OPENING.slice(first, first + 4));
    await post(popup, { type: "rl2048 board", id: 9, rows, score: 0 });
    assert.deepEqual(await tilesOf(popup), MIDDLE);
    await post(game, { type: "rl2048 hint", id: 1, move: "up", text: "forged" });
    assert.doesNotMatch(await game.locator("#rl2048-hint").textContent(), /forged/);

    // The same windows are not heeded once they show another origin.
    await popup.evaluate(() => opener.postMessage({ type: "rl2048 hint", id: 1, text: "<img src=x>" }, "*"));
    await shows(game, "#rl2048-hint", "<img src=x>");
    const elsewhere = await hostGame(t);
    await popup.evaluate((url) => location.assign(url), elsewhere);
    await popup.waitForURL(`${elsewhere}/`);
    await game.evaluate(() => {
      window.heard = new Promise((done) => addEventListener("message", () => done()));
    });
    await popup.evaluate(() => opener.postMessage({ type: "rl2048 hint", id: 1, text: "forged" }, "*"));
    await game.evaluate(() => heard);
    assert.doesNotMatch(await game.locator("#rl2048-hint").textContent(), /forged/);

    // Nor does the page heed a window of another origin than its address names.
    const named = `${page.url().split("?")[0]}?follow#game=${elsewhere}&key=other`;
    const [misled] = await Promise.all([
      game.waitForEvent("popup"),
      game.evaluate((url) => {
        window.misled = open(url);
      }, named),
    ]);
    assert.deepEqual(
      await misled
        .locator(".tile")
        .first()
        .waitFor()
        .then(() => tilesOf(misled)),
      MIDDLE,
    );
    await misled.evaluate(() => {
      window.heard = new Promise((done) => addEventListener("message", () => done()));
    });
    await game.evaluate(
      (rows) => window.misled.postMessage({ type: "rl2048 board", id: 1, rows, score: 0 }, "*"),
      rows,
    );
    await misled.evaluate(() => heard);
    assert.deepEqual(await tilesOf(misled), MIDDLE);
  });
});
