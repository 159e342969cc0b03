// Writes docs/images/play.png: npm run screenshot

import { join } from "node:path";
import { launch, rl2048, serve } from "./browser.js";
import { root, scratch } from "./files.js";

const [server, browser] = [await serve(), await launch()];
try {
  const page = await browser.newPage({ viewport: { width: 980, height: 745 }, deviceScaleFactor: 1.5 });
  rl2048("eval", "corner", "--games", "1", "--record", "game.jsonl");
  await page.goto(server.url);
  await page.locator(".tile").first().waitFor();
  await page.locator("#recording").setInputFiles(join(scratch, "game.jsonl"));
  await page.locator("#accuracy", { hasText: "Accuracy" }).waitFor({ timeout: 120_000 });
  await page.keyboard.press("m");
  await page.locator("#best-pointer").waitFor();
  await page.screenshot({ path: join(root, "docs/images/play.png"), animations: "disabled" });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
