// The play page in Chromium: entering a board, and following a game that is played elsewhere.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  button,
  describePage,
  download,
  goAdvice,
  MIDDLE,
  OPENING,
  open,
  press,
  server,
  shows,
  tilesOf,
  visit,
} from "./page.js";

const cell = (page, number) => page.locator("td").nth(number);
const key = (page, name) => page.locator("#keypad").getByRole("button", { name, exact: true });
const board = (tiles) => Array.from({ length: 16 }, (_, i) => tiles[i] ?? 0);

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await press(page, "ControlOrMeta+v");
}

describePage("the editor", () => {
  test("a board is typed, gets a hint, and is played beside the player's own game", async (t) => {
    const page = await open(t, { tiles: OPENING });
    await press(page, "e");
    await page.keyboard.type(MIDDLE.join(" "));
    assert.deepEqual(await tilesOf(page), MIDDLE);
    await page.locator(`.best[data-move=${goAdvice("default", MIDDLE, "--depth", "auto").move}]`).waitFor();
    await press(page, "ArrowUp", "Backspace", "ArrowLeft", "1", "0");
    const edited = Object.assign([...MIDDLE], { 10: 1024, 11: 0 });
    assert.deepEqual(await tilesOf(page), edited);
    assert.deepEqual(await visit(page), edited);
    await press(page, "Enter", "ArrowLeft");
    await shows(page, "#score", "8");
    await press(page, "u");
    assert.deepEqual(await tilesOf(page), edited);
    await press(page, "u");
    assert.deepEqual(await tilesOf(page), edited);
    await button(page, "Back to my game").click();
    assert.deepEqual(await tilesOf(page), OPENING);
  });

  test("a board is pasted anywhere, and a wrong one is named", async (t) => {
    const page = await open(t, { tiles: OPENING, permissions: ["clipboard-read", "clipboard-write"] });
    await paste(page, "256\t128\t64\t32\r\n2\t4\t8\t16\r\n4\t4\t0\t2\r\n2\t0\t0\t0\r\n");
    await button(page, "Play from here").waitFor();
    assert.deepEqual(await tilesOf(page), MIDDLE);
    await page.getByLabel("Board as text").click();
    await paste(page, MIDDLE.join(" ").replace("64", "65"));
    await shows(page, "[role=alert]", "row 1, column 3");
    await paste(
      page,
      "2 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n4 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 2\n\n4 0 0 2\n0 0 0 0\n0 0 0 0\n0 0 2 0\n",
    );
    await shows(page, "#verdict-of-move", "Move 1 went left");
    await press(page, "Escape", "e");
    await page.getByLabel("Board as text").fill(`8 ${"0 ".repeat(15)}`);
    await press(page, "Enter");
    assert.deepEqual(await tilesOf(page), board([8]));
    await press(page, "Escape");
    assert.deepEqual(await tilesOf(page), OPENING);
  });

  test("a game played elsewhere is followed by taps, kept, and saved", async (t) => {
    const page = await open(t, { tiles: MIDDLE, ...PHONE });
    await button(page, "Follow").tap();
    await button(page, "Follow from here").tap({ force: true });
    await shows(page, "[role=alert]", "The board is empty");
    await cell(page, 1).tap();
    for (const name of ["8", "Empty", "8"]) await key(page, name).tap();
    await button(page, "Follow from here").tap();
    await page.locator("#pointer").waitFor();
    await page.locator("[data-move=left]").tap();
    await shows(page, "#prompt", "Tap the cell");
    assert.deepEqual(await visit(page), board([16]));
    await shows(page, "#prompt", "Tap the cell");

    for (const [tapped, tiles] of [
      [0, { 0: 16 }],
      [5, { 0: 16, 5: 2 }],
      [6, { 0: 16, 6: 2 }],
      [6, { 0: 16, 6: 4 }],
    ]) {
      await cell(page, tapped).tap();
      assert.deepEqual(await tilesOf(page), board(tiles));
    }
    await press(page, "ArrowDown", "ArrowRight", "ArrowDown", "4");
    assert.deepEqual(await tilesOf(page), board({ 5: 4, 12: 16, 14: 4 }));

    const { start, moves, spawns, score } = JSON.parse(readFileSync(await download(page)));
    assert.deepEqual([start, moves, spawns.flat(), score], [board([0, 8, 0, 8]), "ld", [6, 4, 5, 4], 16]);
    await shows(page, "#shared", "starts at the board that was set up");
    assert.deepEqual(await visit(page, server.url), MIDDLE);
    assert.equal(await page.locator("#best").textContent(), "0");
    await button(page, "Follow").tap();
    assert.deepEqual(await tilesOf(page), board({ 5: 4, 12: 16, 14: 4 }));
  });
});
