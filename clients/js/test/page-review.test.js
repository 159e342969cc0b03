// The play page in Chromium: recordings, and the review of a game.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, rl2048 } from "./browser.js";
import { root, scratch } from "./files.js";
import { button, describePage, download, MIDDLE, open, press, server, shows, tilesOf, visit } from "./page.js";

/** Taps a button that has been scrolled to the top of the screen, and waits for the whole board to come back. */
async function tapFromBelow(page, name) {
  await button(page, name).evaluate((target) => target.scrollIntoView());
  await button(page, name).tap();
  await page.waitForFunction(() => document.getElementById("board").getBoundingClientRect().top > -1);
}

describePage("the review", () => {
  test("a recording replays to its score, and leaves the player's game alone", async (t) => {
    rl2048("eval", "greedy", "--games", "2", "--rows", "3", "--columns", "3", "--record", "games.jsonl");
    const path = join(scratch, "games.jsonl");
    const games = readFileSync(path, "utf8").trim().split("\n").map(JSON.parse);
    const page = await open(t, { tiles: MIDDLE });
    await page.getByText("Replay a recording").click();
    await page.getByLabel("Recording", { exact: true }).setInputFiles(path);
    await shows(page, "#replay-facts", "greedy lost");
    await page.getByRole("textbox", { name: "Game" }).fill(`${games[1].game}`);
    await page.keyboard.press("Enter");
    await shows(page, "#replay-facts", `Game ${games[1].game} of games.jsonl`);
    assert.deepEqual(
      await tilesOf(page),
      games[1].start.slice(0, 12).filter((_, cell) => cell % 4 < 3),
    );
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "h"]) await page.keyboard.press(key);
    await shows(page, "#replay-place", /^1 \//);
    await shows(page, "#verdict-of-move", `Move 2 went ${games[1].moves[1]}`);
    await shows(page, "#agent-note", "no model for 3x3");
    await page.getByLabel("Speed").press("End");
    await button(page, "Play").click();
    await shows(page, "#replay-place", `${games[1].moves.length} / ${games[1].moves.length}`);
    assert.deepEqual(await page.locator("dd").allTextContents(), [games[1].score.toLocaleString("en"), "0"]);
    await button(page, "Next game").click();
    await shows(page, "#replay-facts", `Game ${games[0].game} of games.jsonl`);
    await button(page, "Close").click();
    assert.deepEqual(await tilesOf(page), MIDDLE);

    writeFileSync(path, "<html>");
    await page.getByLabel("Recording", { exact: true }).setInputFiles(path);
    await shows(page, "[role=alert]", "games.jsonl: ");
  });

  test("trying a recording's position again touches neither the player's game nor the best score", async (t) => {
    rl2048("eval", "greedy", "--games", "1", "--record", "one.jsonl");
    const page = await open(t, { tiles: MIDDLE, ...PHONE });
    await page.locator("#recording").setInputFiles(join(scratch, "one.jsonl"));
    await page.getByRole("slider", { name: "Move" }).fill("40");
    const position = await tilesOf(page);
    await tapFromBelow(page, "Try again from here");
    await press(page, "ArrowLeft", "ArrowDown", "ArrowRight");
    const tried = await tilesOf(page);
    assert.notDeepEqual(tried, position);
    assert.equal(await page.locator("#best").textContent(), "0");
    await button(page, "Back to the review").click();
    await shows(page, "#replay-place", /^40 \//);
    await shows(page, "#accuracy", "Accuracy");
    await tapFromBelow(page, "Next mistake");
    const start = await visit(page);
    await shows(page, "#replay-facts", "one.jsonl");
    await button(page, "Game").click();
    assert.deepEqual(await tilesOf(page), tried);
    await button(page, "Review").click();
    assert.deepEqual(await tilesOf(page), start);
    await button(page, "Close").click();
    await button(page, "Start over").click();
    assert.deepEqual(await tilesOf(page), position);
    assert.deepEqual(await visit(page, server.url), MIDDLE);
  });

  test("a game is graded as analyze grades it, and Next mistake visits its mistakes", async (t) => {
    let [moves, accuracy, mistakes] = [[], 0, []];
    // Which games have two mistakes depends on the shipped model.
    for (let seed = 1; seed <= 20 && mistakes.length < 2; seed++) {
      rl2048("eval", "greedy", "--games", "1", "--seed", `${seed}`, "--record", "graded.jsonl");
      [{ moves, accuracy }] = JSON.parse(rl2048("analyze", "graded.jsonl", "--json")).games;
      mistakes = [...moves.keys()].filter((i) => ["mistake", "blunder"].includes(moves[i].grade));
    }
    assert.ok(mistakes.length >= 2);
    const page = await open(t);
    await page.locator("#recording").setInputFiles(join(scratch, "graded.jsonl"));
    await shows(page, "#accuracy", `Accuracy ${Math.round(100 * accuracy)}%`);
    assert.equal(await page.locator(".mark.mistake, .mark.blunder").count(), mistakes.length);
    for (const index of mistakes.slice(0, 2)) {
      const { played, best, grade } = moves[index];
      await button(page, "Next mistake").click();
      await shows(page, "#verdict-of-move", RegExp(`Move ${index + 1} went ${played}: a ${grade} .* was ${best} `));
      await page.locator(`#best-pointer.${best}`).waitFor();
    }
  });

  test("no move that the hint marked is graded as poor, whatever its depth", async (t) => {
    const page = await open(t, { url: `${server.url}?seed=3` });
    await page.getByRole("radio", { name: "1" }).check();
    await page.getByLabel("Speed").press("End");
    await button(page, "Autoplay").click();
    await page.getByRole("dialog", { name: "You win!" }).waitFor();
    await press(page, "r");
    await shows(page, "#grade-counts", "0 inaccuracies0 mistakes0 blunders");
  });

  test("a 2048verse replay opens", async (t) => {
    const page = await open(t);
    await page.locator("#recording").setInputFiles(join(root, "internal/format/verse/testdata/replay-verse.vrs"));
    await shows(page, "#replay-facts", "unfinished, at 212 points");
    await shows(page, "#accuracy", "Accuracy");
  });

  test("a saved game opens here and in Go, and is not called lost while it is unfinished", async (t) => {
    const page = await open(t, { url: `${server.url}?seed=7` });
    await button(page, "Save recording").click();
    await shows(page, "[role=alert]", "this board has none yet");
    await press(page, "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowLeft");
    const last = await tilesOf(page);
    const path = await download(page);
    const [{ score }] = JSON.parse(rl2048("analyze", path, "--json")).games;
    await shows(page, "#score", RegExp(`^${score}$`));
    await page.locator("#recording").setInputFiles(path);
    await shows(page, "#replay-facts", "player: unfinished");
    await page.getByRole("slider", { name: "Move" }).press("End");
    assert.deepEqual(await tilesOf(page), last);
  });
});
