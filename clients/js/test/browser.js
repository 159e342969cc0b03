// Starts the program and a browser for the page's tests and its screenshot.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { root, scratch } from "./files.js";

/** The program keeps its solutions there. */
const env = { ...process.env, XDG_CACHE_HOME: scratch };

const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

export const chromiumPath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
export const firefoxPath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

/** Tells why a browser's tests are skipped. In CI they fail instead. */
export function skipWithout(path, name) {
  return !path && process.env.CI !== "true" && `it needs ${name} on PATH, or in ${name.toUpperCase()}`;
}

let program = process.env.RL2048;

function programPath() {
  if (!program) {
    program = join(scratch, "rl2048");
    execFileSync("go", ["build", "-o", program, "./cmd/rl2048"], { cwd: root });
  }
  return program;
}

export function rl2048(...args) {
  return execFileSync(programPath(), args, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
}

/** Runs `rl2048 play` on a free port. `stop` resolves to its exit status. */
export async function serve(...args) {
  const options = { cwd: scratch, env, stdio: ["ignore", "pipe", "ignore"] };
  const server = spawn(programPath(), ["play", ...args, "--addr", "127.0.0.1:0"], options);
  const exited = once(server, "exit").then(([status]) => status);
  const stop = () => {
    server.kill();
    return exited;
  };
  for await (const line of createInterface(server.stdout)) return { url: line.match(/http:\S+/)[0], stop };
  throw new Error(`rl2048 play ended with status ${await exited}`);
}

export function launch() {
  return chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
}

export const PHONE = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Starts a page's next visit with a saved game of the standard rules. */
export function startFrom(page, tiles, score = 0) {
  const saved = { best: score, cells: tiles.map((tile) => Math.log2(tile || 1)), score, moves: 0, random: 1 };
  return page.addInitScript((text) => {
    const key = `rl2048 ${location.pathname} 4x4 2048 0.1`;
    if (!localStorage.getItem(key)) localStorage.setItem(key, text);
  }, JSON.stringify(saved));
}
