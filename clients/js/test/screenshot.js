// Writes docs/images/play.png and review.png: npm run screenshot

import { join } from "node:path";
import { launch, rl2048, serve, startFrom } from "./browser.js";
import { root, scratch } from "./files.js";

const [server, browser] = [await serve(), await launch()];
try {
  const page = await browser.newPage({ viewport: { width: 980, height: 745 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(120_000);
  const shoot = (name) => page.screenshot({ path: join(root, "docs/images", name), animations: "disabled" });
  await startFrom(page, [1024, 512, 256, 128, 8, 16, 32, 64, 4, 4, 0, 2, 2, 0, 0, 0], 16396);
  await page.goto(server.url);
  await page.locator(".tile").first().waitFor();
  await page.keyboard.press("h");
  await page.locator(".value.best").waitFor();
  await shoot("play.png");

  rl2048("eval", "corner", "--games", "1", "--record", "game.jsonl");
  await page.keyboard.press("h");
  await page.locator("#recording").setInputFiles(join(scratch, "game.jsonl"));
  await page.locator("#accuracy", { hasText: "Accuracy" }).waitFor();
  await page.keyboard.press("m");
  await page.locator("#best-pointer").waitFor();
  await shoot("review.png");
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
