import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { defaultModel, root, scratch } from "./files.js";

const client = join(root, "clients", "js");
const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });

test("the packed client installs offline, runs the README's example and has types", () => {
  const [{ filename, files }] = JSON.parse(run("npm", "pack", client, "--json"));
  assert.deepEqual(
    files
      .map(({ path }) => path)
      .filter((path) => !path.startsWith("src/"))
      .sort(),
    ["LICENSE", "README.md", "api.d.ts", "package.json"],
  );
  writeFileSync(join(scratch, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", filename);

  const example = readFileSync(join(client, "README.md"), "utf8").match(/```js\n(.*?)```/s)[1];
  copyFileSync(defaultModel, join(scratch, "agent.safetensors"));
  writeFileSync(join(scratch, "game.js"), example);
  assert.match(run(process.execPath, "game.js"), /^(up|right|down|left)\n$/);

  // Vite 6 builds for browsers that have no top-level await.
  assert.doesNotMatch(example, /^\S.*\bawait\b/m);

  const misuse = '// @ts-expect-error\nload("").then((agent) => agent.bestMove([], { depth: "deep" }));\n';
  writeFileSync(join(scratch, "typed.ts"), example + misuse);
  run(join(client, "node_modules", ".bin", "tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
});
