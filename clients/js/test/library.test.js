// Nothing that a player does, in any tab, loses a game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { queryOf } from "../play/address.js";
import { GAMES_OF_A_KIND } from "../play/library.js";
import { Line } from "../play/line.js";
import { Replay } from "../play/replay.js";
import { newID } from "../play/saved-game.js";
import {
  cellsOf,
  DOWN,
  game,
  LEFT,
  openTab,
  playOn,
  RIGHT,
  sightOf,
  stateOf,
  storageOf,
  storageWith,
  tableOf,
} from "./tabs.js";

const LINK = "board=8,4,2,0/2,0,0,0/0,0,0,0/0,0,0,2&score=20";

function fileOf(seed) {
  const line = new Line(game, game.start(seed));
  const move = game.legalMoves(line.last).indexOf(true);
  line.add({ move, ...game.draw(game.slide(line.last, move)) });
  return new Replay(line, { name: "a.jsonl", player: "greedy", number: 0 }, newID());
}

function following(...top) {
  const table = openTab(storageOf());
  table.follow();
  table.edit(table.game, cellsOf(...top));
  table.followFromHere();
  return table;
}

test("Undo stops at the start of a retry and of a link, and a held key at the start of any game", () => {
  const storage = storageOf();
  const own = openTab(storage);
  playOn(own, 10);
  const played = sightOf(own);
  own.review();
  own.seek(4);
  own.playFromHere();
  for (const table of [own, openTab(storage, LINK)]) {
    const start = sightOf(table);
    playOn(table, 3);
    for (let i = 0; i < 30; i++) table.undo();
    assert.deepEqual(sightOf(table), start);
  }
  const table = openTab(storage);
  table.restart();
  playOn(table, 3);
  for (let i = 0; i < 30; i++) table.undo(true);
  table.undo();
  assert.deepEqual(sightOf(table), played);
});

test("New on a link starts the player's own game, and the earlier ones are listed", () => {
  const storage = storageOf();
  playOn(openTab(storage), 10);
  const table = openTab(storage, LINK);
  playOn(table, 3);
  table.restart();
  playOn(table, 5);
  const later = openTab(storage);
  assert.deepEqual(sightOf(later), sightOf(table));
  assert.deepEqual(
    later.library.cards().map(({ board }) => board.moves),
    [5, 3, 10],
  );
});

test("a board in the editor outlasts a look at the game and a new visit, and goes along to Follow", () => {
  const storage = storageWith(stateOf(1, 1));
  const first = openTab(storage);
  first.openEditor();
  first.changeDraft((draft) => draft.put(9));
  first.watch(null);
  const table = openTab(storage);
  assert.equal(table.state.cells[0], 1);
  table.openEditor();
  table.follow();
  assert.deepEqual([table.state.cells[0], table.reload().draft.follows], [9, true]);
  table.dropDraft();
  table.openEditor();
  assert.equal(table.state.cells[0], 1);
});

test("a followed game keeps its moves when its board is mended, and Undo takes the mend back", () => {
  const table = following(0, 3, 0, 3);
  table.move(LEFT);
  table.enter(5);
  table.openEditor();
  table.edit(table.game, cellsOf(4, 0, 7));
  table.followFromHere();
  table.move(DOWN);
  table.enter(0);
  const later = table.reload();
  later.review();
  assert.deepEqual([later.line.length, later.line.stateAt(1).cells], [2, cellsOf(4, 0, 7)]);
  assert.deepEqual(
    later.line.stretches().map(({ start }) => start.cells),
    [cellsOf(0, 3, 0, 3), cellsOf(4, 0, 7)],
  );
  table.undo();
  table.undo();
  assert.deepEqual(table.state.cells, cellsOf(4, 0, 0, 0, 0, 1));
});

test("Follow finds a followed game of any size", () => {
  const storage = storageOf();
  const table = openTab(storage, "size=5x5&follow");
  table.changeDraft((draft) => draft.put(6));
  table.followFromHere();
  const later = openTab(storage);
  later.follow();
  assert.deepEqual([later.mode, sightOf(later)], ["follow", sightOf(table)]);
});

test("boards from the bookmarklet make turns, a mend after moves that were missed, or a new game", () => {
  const table = tableOf(1, 1);
  let after;
  const lengths = [cellsOf(0, 3, 0, 3), cellsOf(4, 1), cellsOf(4, 2, 3), cellsOf(1, 1)].map((cells) => {
    table.observe(table.game, cells, { after });
    after = cells;
    assert.deepEqual(table.state.cells, cells);
    return [table.line.length, table.line.mends.size];
  });
  assert.deepEqual(lengths.join(" "), "0,0 1,0 1,1 0,0");
  table.observe(table.game, cellsOf(9, 8, 7), {});
  assert.equal(table.library.cards().length, 3);
});

test("an opened file is still there after a look at the game, and after a reload", () => {
  const table = tableOf(1, 1);
  table.move(LEFT);
  const file = fileOf(1);
  table.openFile(file);
  table.watch(null);
  table.review();
  assert.equal(table.replay, file);
  assert.deepEqual(table.reload().line.turns, file.line.turns);
  table.watch(null);
  table.move(DOWN);
  table.review();
  assert.deepEqual([table.line.length, table.fileReplay], [2, file]);
});

test("the games of the first release open, and deal the tiles that they would have", () => {
  const saved = '{"best":900,"cells":[1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,5],"score":120,"moves":30,"random":7}';
  const table = openTab(storageOf({ "rl2048 / 4x4 2048 0.1": saved, "rl2048 / 9x9 7 0.1": "{}" }));
  for (const move of [LEFT, DOWN, RIGHT]) table.move(move);
  assert.deepEqual([table.best, table.state.score, table.state.moves], [900, 128, 33]);
  assert.deepEqual([...table.state.cells], [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 5, 2]);
  assert.deepEqual([...game.start(7).cells], [0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
});

test("the games of the second release open whole, at their addresses", () => {
  // That release's page wrote the storage, and showed the games.
  const { storage: entries, best, games } = JSON.parse(readFileSync(new URL("data/storage-v2.json", import.meta.url)));
  const [{ address: _, ...beforeNew }, ...shown] = games;
  for (const { address, ...sight } of shown) {
    assert.deepEqual(sightOf(openTab(storageOf({ ...entries }), address)), sight, address);
  }
  const table = openTab(storageOf({ ...entries }), "size=4x4").reload();
  assert.deepEqual([table.best, table.library.cards().length], [best, games.length]);
  for (let i = 0; i <= shown[0].moves; i++) table.undo();
  assert.deepEqual(sightOf(table), beforeNew);

  // Where the new form does not fit, the old one stays until it does.
  const cramped = storageOf({ ...entries });
  const { setItem } = cramped;
  cramped.setItem = (key, text) => (key.includes(" game ") ? assert.fail("full") : setItem(key, text));
  openTab(cramped);
  assert.equal(openTab(storageOf(cramped.entries)).library.cards().length, games.length);
});

test("the board is kept where its moves are damaged or do not fit, and play goes on without storage", () => {
  for (const room of [Infinity, 400]) {
    const storage = storageOf({}, room);
    const table = openTab(storage);
    playOn(table, 30);
    assert.equal(table.library.full, room < Infinity);
    for (const [key, text] of Object.entries(storage.entries)) storage.entries[key] = text.replace('"turns":"', "$&!");
    assert.deepEqual(sightOf(openTab(storage)), { ...sightOf(table), moves: 0 });
  }
  const table = openTab(undefined);
  playOn(table, 3);
  const own = table.state;
  table.playFromHere();
  table.playOwn();
  assert.equal(table.state, own);
});

test("the board is kept where its moves are legal, but lead to another board", () => {
  const storage = storageOf();
  const table = openTab(storage);
  playOn(table, 30);
  for (const [key, text] of Object.entries(storage.entries))
    storage.entries[key] = text.replace(/.","mends"/, '","mends"');
  assert.deepEqual(sightOf(openTab(storage)), { ...sightOf(table), moves: 0 });
});

test("only so many games of a kind are kept, and never at the cost of the player's own", () => {
  const table = tableOf(9, 1, 2);
  for (let seed = 0; seed < GAMES_OF_A_KIND + 5; seed++) table.openFile(fileOf(seed));
  const later = table.reload();
  assert.deepEqual([later.library.cards().length, later.saved.state.cells[0]], [GAMES_OF_A_KIND + 1, 9]);
});

/** What a player can do. `edits` marks those that are meant to change or to discard what is on show. */
function actionsOf(table, below) {
  const size = () => table.roster.gameOf({ rows: 3 + below(2), columns: 4 });
  const tiles = () => cellsOf(1 + below(6), below(4), below(3), 0, below(2));
  const { mode, draft, replay, library } = table;
  const [plays, cards] = [mode === "play" || mode === "follow", library.cards()];
  return [
    plays && { edits: true, move: () => table.move(below(4)) },
    mode === "play" && { edits: true, play: () => playOn(table, 1 + below(9)) },
    mode === "follow" && { edits: true, enter: () => table.enter(below(12)) },
    plays && { edits: true, undo: () => table.undo() },
    plays && { edits: true, hold: () => Array.from({ length: 40 }, () => table.undo(true)) },
    { edits: draft, restart: () => table.restart() },
    mode === "play" && table.isAside && { startOver: () => table.startOver() },
    { game: () => (table.saved.slot === "follow" ? table.playOwn() : table.watch(null)) },
    { edit: () => table.openEditor() },
    { follow: () => table.follow() },
    { review: () => table.review() },
    { size: () => table[{ edit: "resizeDraft", follow: "follow" }[mode] ?? "playOwn"](size()) },
    { edits: draft, paste: () => table.edit(size(), tiles()) },
    draft && { edits: true, put: () => table.changeDraft((draft) => draft.put(1 + below(9))) },
    draft && { edits: true, cancel: () => table.dropDraft() },
    (draft ? !draft.isEmpty : replay) && { edits: draft, fromHere: () => table.playFromHere() },
    draft && !draft.isEmpty && { edits: true, extends: true, followHere: () => table.followFromHere() },
    { extends: true, observe: () => table.observe(size(), tiles(), {}) },
    mode === "review" && { seek: () => table.seek(below(replay.line.length + 1)) },
    mode === "review" && { close: () => table.closeReview() },
    { file: () => table.openFile(fileOf(below(99))) },
    cards.length > 0 && { list: () => table.open(cards[below(cards.length)].id) },
  ].filter(Boolean);
}

/** Returns the game that is on show, as it should be found again. It is undefined if it holds no work. */
function workOf(table) {
  const { draft, replay, saved } = table;
  if (!draft && replay?.file) return { id: replay.id, sight: String(replay.line.turns) };
  const shown = draft?.saved ?? saved;
  return { id: shown.id, sight: shown.isBlank ? undefined : JSON.stringify(sightOf(shown)), turns: shown.line.length };
}

test("after random actions, reloads and links in two tabs, every game is listed and opens as it was left", (t) => {
  const [random, now] = [Math.random, Date.now];
  t.after(() => Object.assign(Math, { random }) && Object.assign(Date, { now }));
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 40); seed++) {
    let [bits, clock] = [Math.imul(seed, 0x9e3779b9), 1000];
    Math.random = () => {
      bits = (Math.imul(bits, 1664525) + 1013904223) >>> 0;
      return bits / 2 ** 32;
    };
    Date.now = () => clock;
    const below = (count) => Math.floor(Math.random() * count);
    const storage = storageOf();
    const tabs = [openTab(storage), openTab(storage)];
    /** The player's memory of each game, and the games that each tab has not yet heard to have changed. */
    const [left, unheard, log] = [new Map(), [new Set(), new Set()], [`seed ${seed}`]];

    for (let step = 0; step < 80; step++, clock += below(3)) {
      const at = below(2);
      const before = workOf(tabs[at]);
      let action = {};
      if (below(8) === 0) {
        const address = [null, null, "", LINK, "seed=7", "follow", "size=3x4"][below(7)];
        log.push(`${at}:visit ${address}`);
        const old = tabs[at];
        if (address === null) old.catchUp();
        tabs[at] = address === null ? old.reload() : openTab(storage, address);
        if (address === null) assert.deepEqual([tabs[at].mode, workOf(tabs[at])], [old.mode, workOf(old)], String(log));
        unheard[at].clear();
      } else {
        const actions = actionsOf(tabs[at], below);
        action = actions[below(actions.length)];
        const [name, act] = Object.entries(action).at(-1);
        log.push(`${at}:${name}`);
        act();
      }
      const after = workOf(tabs[at]);
      const gone = action.edits && !tabs[at].library.has(before.id) && !unheard[at].has(before.id);
      if (gone) {
        assert.ok(!before.turns, `a game with moves was removed: ${log}`);
        left.delete(before.id);
        unheard[1 - at].add(before.id);
      }
      const known = left.get(after.id);
      const meant = (action.edits && after.id === before.id) || (action.extends && after.turns >= known?.turns);
      if (!unheard[at].has(after.id)) {
        if (known?.sight && !meant) assert.equal(after.sight, known.sight, String(log));
        left.set(after.id, after);
      }

      // Browsers tell the other tab a moment later, and the player may be quicker.
      const other = tabs[1 - at];
      for (const [key, text] of Object.entries(storage.entries)) {
        const id = key.split(" game ")[1];
        if (id && other.library.open(id)?.stamp !== JSON.parse(text).stamp) unheard[1 - at].add(id);
      }
      if (!unheard[at].has(after.id) && known?.sight !== after.sight) unheard[1 - at].add(after.id);
      if (below(4) === 0) continue;
      log.push("sync");
      for (const tab of [...tabs, ...tabs]) tab.catchUp();
      for (const ids of unheard) ids.clear();
      if (queryOf(tabs[0].place) === queryOf(tabs[1].place))
        assert.deepEqual(workOf(tabs[0]), workOf(tabs[1]), String(log));
    }

    const visitor = openTab(storage);
    const listed = visitor.library.cards().map(({ id }) => id);
    for (const [id, work] of left) {
      if (!work.sight) continue;
      assert.ok(listed.includes(id), `${work.sight} is not listed: ${log}`);
      visitor.open(id);
      assert.deepEqual(workOf(visitor), work, String(log));
    }
  }
});
