// Draws what surrounds the board: the scores, the modes, the toolbar and the end of a game.

/** @import { Pilot } from "./pilot.js" */
/** @import { Table } from "./table.js" */
import { exponentOf, MOVES } from "../src/board.js";
import { titleOf } from "./address.js";
import { element, formatCount, setText, setUsable } from "./dom.js";

/**
 * @param {Table} table
 * @param {Pilot} pilot
 * @param {(exponent: number) => string} nameOf
 */
export function drawStatus(table, pilot, nameOf) {
  drawMode(table);
  setText("score", formatCount(table.state.score));
  setText("best", formatCount(table.best));
  setUsable(element("undo"), table.canUndo);
  element("hint").setAttribute("aria-pressed", String(pilot.wishes.hinting));
  element("autoplay").classList.toggle("primary", !table.replay);
  element("autoplay-icon").setAttribute("href", pilot.running ? "#icon-pause" : "#icon-play");
  setText("autoplay-label", pilot.running ? "Pause" : table.replay ? "Play" : "Autoplay");
  drawEnding(table, nameOf);
  element("verdict-of-move").ariaBusy = String(pilot.running);
  if (!pilot.running) setText("announcement", describe(table, pilot, nameOf));
}

/**
 * Shows the parts of the page that belong to the mode: each lists its modes in data-modes.
 * @param {Table} table
 */
function drawMode({ mode, isAside, leftReplay, waiting, saved }) {
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(mode));
  }
  for (const button of element("modes").children) button.ariaCurrent = String(button.id === `mode-${mode}`);
  element("stage").className = `stage ${waiting ? "waiting" : mode}`;

  element("aside-game").hidden = mode !== "play" || !isAside;
  element("back-to-review").hidden = !leftReplay;
  setText("aside-title", titleOf(saved.slot));
}

/**
 * @param {Table} table
 * @param {(exponent: number) => string} nameOf
 */
function drawEnding({ status, mode, state, game, line }, nameOf) {
  const ending = element("ending");
  const opens = ending.hidden;
  ending.hidden = status === "playing" || mode !== "play";
  if (ending.hidden) return;
  const won = status === "won";
  const reached = nameOf(won ? exponentOf(game.rules.goal) : Math.max(...state.cells));
  const when = line.dealt ? ` by move ${formatCount(state.moves)}` : "";
  setText("verdict", won ? "You win!" : "Game over");
  setText("summary", `${reached}${when}, with ${formatCount(state.score)} points`);
  element("keep-playing").hidden = !won;
  element("play-again").classList.toggle("primary", !won);
  // Someone who is typing while the agent plays keeps the focus.
  if (opens && !document.activeElement?.matches("input, textarea, select")) {
    element(won ? "keep-playing" : "play-again").focus({ preventScroll: true });
  }
}

/**
 * Tells a screen reader what the last move did.
 * @param {Table} table
 * @param {Pilot} pilot
 * @param {(exponent: number) => string} nameOf
 */
function describe({ game, state: { turn, score } }, { choice, advice }, nameOf) {
  const hint = choice ? ` Hint from ${advice?.by}: ${choice}.` : "";
  if (!turn) return hint;
  const { move, spawn } = turn;
  const place = spawn && `row ${game.rowOf(spawn.cell) + 1}, column ${game.columnOf(spawn.cell) + 1}`;
  return `Moved ${MOVES[move]}.${spawn ? ` New ${nameOf(spawn.exponent)} in ${place}.` : ""} Score ${score}.${hint}`;
}
