// The play page in Chromium, against the real program: playing, hints and hosting.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseMove, load } from "../src/index.js";
import { PHONE, rl2048, serve } from "./browser.js";
import { defaultModel, scratch } from "./files.js";
import {
  button,
  describePage,
  goAdvice,
  host,
  MIDDLE,
  OPENING,
  open,
  server,
  shows,
  sum,
  tilesOf,
  visit,
} from "./page.js";

describePage("the play page", () => {
  test("arrows and WASD slide and merge, undo takes it back, and a reload keeps the game", async (t) => {
    const page = await open(t, { tiles: OPENING });
    for (const [keys, cells] of [
      [["ArrowUp", "w"], { 1: 64, 2: 64 }],
      [["ArrowDown", "s"], { 13: 64, 14: 64 }],
      [["ArrowRight", "d"], { 7: 128 }],
      [["ArrowLeft", "A"], { 4: 128 }],
    ]) {
      for (const key of keys) {
        await page.keyboard.press(key);
        const tiles = await tilesOf(page);
        for (const [cell, tile] of Object.entries(cells)) assert.equal(tiles[cell], tile, key);
        assert.ok([130, 132].includes(sum(tiles)));
        await page.keyboard.press("u");
        assert.deepEqual(await tilesOf(page), OPENING);
      }
    }
    assert.deepEqual(await page.locator("dd").allTextContents(), ["0", "128"]);
    await page.keyboard.press("ArrowLeft");
    await shows(page, "[role=status]", "Moved left");
    const tiles = await tilesOf(page);
    await page.reload();
    await shows(page, "#score", "128");
    assert.deepEqual(await tilesOf(page), tiles);
    await button(page, "New game").click();
    assert.equal((await tilesOf(page)).filter(Boolean).length, 2);
    await button(page, "Undo").click();
    assert.deepEqual(await tilesOf(page), tiles);
  });

  test("keys pressed during an animation all count, and reduced motion has none", async (t) => {
    const results = [];
    for (const reducedMotion of ["no-preference", "reduce"]) {
      const page = await open(t, { url: `${server.url}?seed=7`, reducedMotion });
      const animated = await page.evaluate(() => {
        for (let i = 0; i < 30; i++)
          dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${["Left", "Down", "Right"][i % 3]}` }));
        return document.getAnimations().length > 0;
      });
      assert.equal(animated, reducedMotion !== "reduce");
      results.push(await tilesOf(page));
    }
    assert.deepEqual(results[0], results[1]);
    assert.ok(sum(results[0]) > 50);
  });

  test("a phone shows the board and the values at once, and a swipe moves", async (t) => {
    const page = await open(t, { tiles: OPENING, ...PHONE });
    const touch = await page.context().newCDPSession(page);
    // The times make each swipe a quick one, however slow the machine.
    const swipe = async (points, then) => {
      const start = Date.now() / 1000;
      for (const [i, point] of [...points, null].entries()) {
        const type = i === 0 ? "touchStart" : point ? "touchMove" : "touchEnd";
        const touchPoints = point ? [{ x: point[0], y: point[1] }] : [];
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + i / 100 });
      }
      if (then) await then();
      return tilesOf(page);
    };
    assert.deepEqual(
      await swipe([
        [200, 250],
        [205, 252],
      ]),
      OPENING,
    );
    const tiles = await swipe([
      [100, 250],
      [160, 260],
      [300, 240],
    ]);
    assert.deepEqual([tiles[7], tiles.filter(Boolean).length], [128, 2]);
    assert.equal(
      (
        await swipe([
          [200, 350],
          [205, 280],
          [200, 120],
        ])
      )
        .slice(0, 8)
        .includes(128),
      true,
    );
    assert.equal(await page.evaluate(() => scrollY), 0);

    // A swipe that the page does not take for itself starts a fling, which swallows the next tap.
    await page.evaluate(() => addEventListener("touchmove", (event) => (window.taken = event.defaultPrevented)));
    const hint = await button(page, "Hint").boundingBox();
    await swipe(
      [
        [340, 250],
        [260, 250],
        [160, 250],
        [30, 250],
      ],
      () => page.touchscreen.tap(hint.x + 20, hint.y + 20),
    );
    assert.equal(await button(page, "Hint").getAttribute("aria-pressed"), "true");
    assert.equal(await page.evaluate(() => window.taken), true);
    const { y, height } = await page.locator(".value.best").boundingBox();
    assert.ok(y + height <= PHONE.viewport.height);
  });

  test("on small screens the whole board shows, and nothing spills out of its box", async (t) => {
    const page = await open(t, { tiles: MIDDLE, ...PHONE });
    await page.keyboard.press("ArrowLeft");
    await button(page, "Hint").tap();
    for (const mode of ["Game", "Edit", "Review"]) {
      await button(page, mode).tap();
      await page.locator(`[aria-current=true]:text-is("${mode}")`).waitFor();
      await page.locator(".value.best").waitFor();
      for (const [width, height] of [
        [320, 568],
        [568, 320],
        [667, 375],
      ]) {
        await page.setViewportSize({ width, height });
        const seen = await page.evaluate(() => {
          scrollTo(0, 0);
          const spills = (box) => box.scrollWidth > box.clientWidth;
          return {
            spilled: [...document.querySelectorAll("html, .card, button")].filter(spills).map((box) => box.textContent),
            boardShows: document.getElementById("board").getBoundingClientRect().bottom <= innerHeight,
          };
        });
        assert.deepEqual(seen, { spilled: [], boardShows: true }, `${mode} at ${width}x${height}`);
      }
    }
  });

  test("a hint, by keyboard alone, shows the values that the program gives", async (t) => {
    const page = await open(t, { tiles: MIDDLE });
    const tabTo = async (selector) => {
      for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
        assert.ok(tabs < 25, `Tab does not reach ${selector}`);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("#hint");
    await page.keyboard.press("Enter");
    await tabTo("[type=radio]");
    for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    assert.ok(await page.getByRole("radio", { name: "2" }).isChecked());
    assert.deepEqual(await tilesOf(page), MIDDLE);

    const { move, moves } = goAdvice("default", MIDDLE, "--depth", "2");
    await page.locator(`[aria-busy=false] .best[data-move=${move}]`).waitFor();
    await page.locator(`.pointer.${move}`).waitFor();
    for (const [name, outcome] of Object.entries(moves)) {
      const text = await page.locator(`[data-move=${name}] .number`).textContent();
      if (!outcome) assert.equal(text, "blocked");
      else assert.ok(Math.abs(Number(text.replace(/[<%]/g, "")) + 100 * outcome.value) <= 0.0001 - outcome.value, text);
    }
    assert.equal(page.workers().length, 1);
  });

  test("autoplay reaches 2048, and goes on if asked", async (t) => {
    const page = await open(t, { url: `${server.url}?seed=1` });
    await page.getByRole("radio", { name: "2" }).check();
    await page.getByLabel("Speed").press("End");
    await button(page, "Autoplay").click();
    await page.getByRole("dialog", { name: "You win!" }).waitFor({ timeout: 120_000 });
    const won = await tilesOf(page);
    assert.ok(won.includes(2048));
    const score = await page.locator("#score").textContent();
    await button(page, "Keep playing").click();
    await page.locator("#score", { hasNotText: score }).waitFor();
    await page.keyboard.press("p");
    await button(page, "Autoplay").waitFor();
    const paused = await tilesOf(page);
    assert.ok(sum(paused) > sum(won));
    assert.deepEqual(await tilesOf(page), paused);
  });

  test("at a low skill the hint is the client's weaker choice, the values stay true, and choices are kept", async (t) => {
    const agent = await load(defaultModel, { depth: "auto" });
    const [tiles, advice, weak] = MIDDLE.map((_, cell) => {
      const tiles = MIDDLE.with(cell, 8);
      const advice = agent.advise(tiles);
      return [tiles, advice, chooseMove(advice, { skill: 1, seed: 1 })];
    }).find(([, advice, weak]) => weak !== advice.move);
    const page = await open(t, { tiles });
    await button(page, "Hint").click();
    await page.locator(`.best[data-move=${advice.move}]`).waitFor();
    const values = await page.locator("#values").textContent();
    const skill = page.getByLabel("Skill");
    const place = await skill.boundingBox();
    await skill.press("Home");
    await page.locator(`.best[data-move=${weak}]`).waitFor();
    assert.equal(await page.locator("#values").textContent(), values);
    assert.deepEqual(await skill.boundingBox(), place);

    await page.getByLabel("Speed").press("End");
    await page.getByRole("radio", { name: "2" }).check();
    await visit(page);
    await shows(page, "#speed-text", "flat out");
    await shows(page, "#skill-text", "1 of 10");
    assert.ok(await page.getByRole("radio", { name: "2" }).isChecked());
  });

  test("a lost game says so, can be reviewed, and Enter starts another", async (t) => {
    const page = await open(t, { tiles: [0, 8, 16, 8, 16, 32, 64, 32, 8, 16, 8, 16, 16, 32, 64, 32] });
    await page.keyboard.press("ArrowLeft");
    await page.getByRole("dialog", { name: "Game over" }).waitFor();
    await button(page, "Review game").click();
    await shows(page, "#replay-facts", "You lost");
    await shows(page, "#judge", "The game ended by");
    await page.keyboard.press("Escape");
    await page.locator("#play-again:focus").waitFor();
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.equal((await tilesOf(page)).filter(Boolean).length, 2);
  });

  test("a written folder works on a static host, and its labels stay text", async (t) => {
    const markup = "<img src=x onerror=alert(1)>";
    rl2048("play", "--out", "site", "--labels", `Seed,${markup}`);
    const url = await host(t, "site");
    const page = await open(t, { url, tiles: MIDDLE });
    await button(page, "Hint").click();
    await page.locator(`.best[data-move=${goAdvice("default", MIDDLE, "--depth", "auto").move}]`).waitFor();
    assert.equal(await page.locator('[data-cell="5"]').textContent(), `${markup}4`);
    assert.equal(await page.locator("img").count(), 0);
    await page.getByText("Tile labels").click();
    await page.locator("textarea").fill("");
    await page.locator("textarea").pressSequentially("wasp, nut");
    await shows(page, '[data-cell="5"]', "nut");
    assert.deepEqual(await tilesOf(page), MIDDLE);
    await page.reload();
    await shows(page, '[data-cell="5"]', "nut");

    // The owner's settings hold for the next model too, and a wrong one is only named.
    writeFileSync(
      join(scratch, "site", "settings.json"),
      '{"agent": "My bot", "rules": {"goal": 512}, "depth": "deep"}',
    );
    rl2048("play", "tiny", "--out", "site");
    await page.reload();
    await shows(page, "[role=alert]", 'settings.json: "depth": "deep" is not');
    await shows(page, "#agent", "My bot, in this browser");
    await page.keyboard.press("h");
    await page
      .locator(`.best[data-move=${goAdvice("tiny", MIDDLE, "--depth", "auto", "--goal", "512").move}]`)
      .waitFor();
  });

  test("each size has its own game, and the baseline advises where no model fits", async (t) => {
    const page = await open(t, { tiles: MIDDLE });
    await page.getByLabel("Rows").selectOption("7");
    await page.getByLabel("Columns").selectOption("8");
    await shows(page, "#agent", "expectimax, in this browser");
    await shows(page, "#agent-note", "no model for 7x8");
    await page.getByLabel("Speed").press("End");
    await button(page, "Autoplay").click();
    await page.locator('.tile[data-tile="64"]').first().waitFor();
    await button(page, "Pause").click();
    const wide = await tilesOf(page);
    assert.equal(wide.length, 56);
    assert.deepEqual(await visit(page, server.url), wide);
    await page.getByLabel("Rows").selectOption("4");
    await page.getByLabel("Columns").selectOption("4");
    assert.deepEqual(await tilesOf(page), MIDDLE);
    await shows(page, "#agent", "default, in this browser");
  });

  test("a baseline advises through the server, and the shipped model judges its games", async (t) => {
    const greedy = await serve("greedy");
    t.after(greedy.stop);
    const page = await open(t, { url: greedy.url, tiles: OPENING });
    await button(page, "Hint").click();
    await page.locator(`.best[data-move=${goAdvice("greedy", OPENING).move}]`).waitFor();
    assert.equal(await page.getByRole("radio").count(), 0);
    await shows(page, "#meaning", "worth to greedy");
    for (const key of ["ArrowLeft", "r"]) await page.keyboard.press(key);
    await shows(page, "#judge", "Judged by default");
    await shows(page, "#accuracy", "Accuracy");
  });

  test("the optimal agent advises and judges through the server", async (t) => {
    const small = ["--rows", "2", "--columns", "2", "--goal", "16"];
    const optimal = await serve("optimal", ...small);
    t.after(optimal.stop);
    const page = await open(t, { url: `${optimal.url}?board=8,4/0,2` });
    await button(page, "Hint").click();
    await page.locator(`.best[data-move=${goAdvice("optimal", [8, 4, 0, 2], ...small).move}]`).waitFor();
    await shows(page, "#meaning", "The true risk");
    for (const key of ["ArrowDown", "r"]) await page.keyboard.press(key);
    await shows(page, "#judge", "Judged by optimal");
  });

  test("while the agent thinks, no value of the last board shows", async (t) => {
    const page = await open(t, { tiles: [8, 4, 2, ...Array(13).fill(0)] });
    await button(page, "Hint").click();
    await shows(page, "[data-move=up] .number", "blocked");
    await page.locator(".value.best").waitFor();
    await page.evaluate(() => {
      Worker.prototype.postMessage = () => {};
    });
    await page.keyboard.press("ArrowDown");
    await page.locator("[aria-busy=true]").waitFor();
    assert.equal(await page.locator("[data-move=up] .number").textContent(), "…");
    assert.doesNotMatch(await page.locator("#values").textContent(), /%/);
    assert.equal(await page.locator(".value.best, .pointer:visible").count(), 0);
  });

  test("the API answers as the move command does, within its time, until a signal", async (t) => {
    const own = await serve();
    t.after(own.stop);
    const ask = (board, depth) =>
      fetch(`${own.url}v1/move`, { method: "POST", body: JSON.stringify({ board, depth }) });
    for (const depth of [undefined, 2, "auto"]) {
      assert.deepEqual(
        await (await ask(MIDDLE, depth)).json(),
        goAdvice("default", MIDDLE, ...(depth ? ["--depth", depth] : [])),
      );
    }
    assert.throws(() => rl2048("play", "--addr", new URL(own.url).host), {
      status: 1,
      stderr: /choose another --addr/,
    });
    assert.equal(await own.stop(), 143);

    const hasty = await serve("--max-depth", "8", "--timeout", "1ms", "--cutoff", "0");
    t.after(hasty.stop);
    const late = await fetch(`${hasty.url}v1/move`, {
      method: "POST",
      body: JSON.stringify({ board: OPENING, depth: 8 }),
    });
    assert.equal(late.status, 503);
    assert.match((await late.json()).error, /limit of 1ms/);
  });
});
