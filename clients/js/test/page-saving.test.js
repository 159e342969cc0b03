// The play page in Chromium: nothing that the player does loses a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, describePage, MIDDLE, open, press, server, shows, tilesOf, visit } from "./page.js";

describePage("saved games", () => {
  test("a seeded game and the player's own both outlast a reload and New, with their undo", async (t) => {
    const page = await open(t, { tiles: MIDDLE });
    await press(page, "ArrowLeft");
    const own = await tilesOf(page);
    const opening = await visit(page, `${server.url}?seed=7`);
    await press(page, "ArrowLeft", "ArrowDown");
    const seeded = await tilesOf(page);
    assert.notDeepEqual(seeded, opening);
    assert.deepEqual(await visit(page), seeded);
    await button(page, "Start over").click();
    assert.deepEqual(await tilesOf(page), opening);
    await press(page, "n");
    const fresh = await tilesOf(page);
    assert.deepEqual(await visit(page, server.url), fresh);
    await page.getByText("My games").click();
    await page.locator("#games button", { hasText: "Your game" }).click();
    assert.deepEqual(await tilesOf(page), own);
    await press(page, "u");
    assert.deepEqual(await tilesOf(page), MIDDLE);
  });

  test("an older tab takes up the newer game, and never writes its own over it", async (t) => {
    const older = await open(t, { tiles: MIDDLE });
    const newer = await older.context().newPage();
    await visit(newer, server.url);
    await press(newer, "ArrowLeft", "ArrowRight");
    const played = await tilesOf(newer);
    await older.bringToFront();
    await button(older, "Hint").click();
    await shows(older, "#score", await newer.locator("#score").textContent());
    await older.locator(".value.best").waitFor();
    await older.close({ runBeforeUnload: true });
    assert.deepEqual(await visit(newer), played);
  });

  test("a link opens its position, and a wrong one the player's own game", async (t) => {
    const page = await open(t, { tiles: MIDDLE, permissions: ["clipboard-read", "clipboard-write"] });
    await press(page, "ArrowLeft");
    const position = await tilesOf(page);
    await button(page, "Copy link").click();
    await shows(page, "#shared", "is copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());

    const friend = await open(t, { url: link });
    assert.deepEqual(await tilesOf(friend), position);
    await press(friend, "ArrowDown");
    const playedOn = await tilesOf(friend);
    assert.deepEqual(await visit(friend), playedOn);
    await visit(friend, server.url);
    assert.deepEqual(await visit(friend, link), position);
    assert.deepEqual(await friend.locator("dd").allTextContents(), ["8", "0"]);

    assert.deepEqual(await visit(page, link.replace("256", "255")), position);
    await shows(page, "[role=alert]", /The address is wrong.*row 1, column 1/);
  });
});
