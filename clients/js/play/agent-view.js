// The agent's card: each move's value, and the controls of depth and speed.

/** @import { Advice } from "../api.js" */
/** @import { Adviser } from "./adviser.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Unit } from "./settings.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { element, setText, setUsable } from "./dom.js";
import { UNITS } from "./units.js";

const SPEEDS = [1, 2, 4, 6, 10, 20, 60, Infinity];

export class AgentView {
  #table;
  #pilot;
  #rows;
  /**
   * The agent whose depths are on show.
   * @type {Adviser | null}
   */
  #adviser = null;

  /**
   * @param {Table} table
   * @param {Pilot} pilot
   * @param {(move: number) => void} onMove
   */
  constructor(table, pilot, onMove) {
    this.#table = table;
    this.#pilot = pilot;
    this.#rows = MOVES.map((_, move) => addRow(move, onMove));
    watchSpeed(pilot);
  }

  draw() {
    const [table, pilot] = [this.#table, this.#pilot];
    const { adviser, advice, thinking } = pilot;
    const { unit } = adviser.offer;
    if (adviser !== this.#adviser) showDepths(adviser, pilot);
    this.#adviser = adviser;
    setText("agent", introduce(adviser));
    const stopgap = `This site has no model for ${table.game.size}, so the expectimax baseline advises.`;
    const relay = `Past the win, ${adviser.offer.agent} takes over: it plays for the largest tiles.`;
    setText("agent-note", adviser.offer.model === null ? stopgap : adviser.offer.afterWin ? relay : "");

    const legal = table.game.legalMoves(table.state);
    element("values").setAttribute("aria-busy", String(thinking));
    for (const [move, { button, number }] of this.#rows.entries()) {
      const outcome = advice?.moves[MOVES[move]];
      const unknown = pilot.advising && !legal[move] ? "blocked" : thinking ? "…" : "";
      button.classList.toggle("best", advice?.move === MOVES[move]);
      button.style.setProperty("--share", String(advice && outcome ? shareOf(outcome.value, advice, unit) : 0));
      number.textContent = outcome ? UNITS[unit].format(outcome.value) : unknown;
      setUsable(button, legal[move] && !table.waiting);
    }
    const idle = table.mode === "play" || table.mode === "review" ? "Turn on Hint to see what each move is worth." : "";
    setText("meaning", pilot.advising || !idle ? UNITS[unit].meaning : idle);

    const hinted = !pilot.running && table.status !== "won" ? advice?.move : null;
    Object.assign(element("pointer"), { hidden: !hinted, className: `pointer ${hinted ?? ""}` });
  }
}

/** @param {Adviser} adviser */
function introduce({ offer, status, onServer }) {
  if (status === "loading") return `Loading ${offer.agent}…`;
  if (status === "failed") return `${offer.agent} did not load`;
  return `${offer.agent}, ${onServer ? "on the server" : "in this browser"}`;
}

/**
 * @param {number} move
 * @param {(move: number) => void} onMove
 */
function addRow(move, onMove) {
  const template = element("value-template", HTMLTemplateElement).content.children[0];
  const button = /** @type {HTMLElement} */ (element("values").appendChild(template.cloneNode(true)));
  const [arrow, name, , number] = button.children;
  button.dataset.move = name.textContent = MOVES[move];
  arrow.classList.add(MOVES[move]);
  button.addEventListener("click", () => onMove(move));
  return { button, number };
}

/**
 * @param {Adviser} adviser
 * @param {Pilot} pilot
 */
function showDepths(adviser, pilot) {
  const choices = adviser.offer.depths.map((depth) => {
    const checked = depth === adviser.depth;
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "depth", checked });
    radio.addEventListener("change", () => pilot.setDepth(depth));
    const label = document.createElement("label");
    label.append(radio, String(depth));
    return label;
  });
  element("depths").hidden = choices.length === 0;
  element("depth-choices").replaceChildren(...choices);
}

/** @param {Pilot} pilot */
function watchSpeed(pilot) {
  const slider = element("speed", HTMLInputElement);
  slider.max = String(SPEEDS.length - 1);
  const apply = () => {
    const movesPerSecond = SPEEDS[slider.valueAsNumber];
    const text = movesPerSecond === Infinity ? "flat out" : `${movesPerSecond} a second`;
    setText("speed-text", text);
    slider.setAttribute("aria-valuetext", text);
    pilot.set({ movesPerSecond });
  };
  slider.addEventListener("input", apply);
  apply();
}

/**
 * Returns the length of a move's bar, from 0 to 1: its risk beside the highest, or its lead over the worst move.
 * @param {number} value
 * @param {Advice} advice
 * @param {Unit} unit
 */
function shareOf(value, advice, unit) {
  const SHORTEST = 0.06;
  const values = Object.values(advice.moves).flatMap((outcome) => (outcome ? [outcome.value] : []));
  const [worst, best] = [Math.min(...values), Math.max(...values)];
  const share = unit === "risk" ? value / worst || 0 : best === worst ? 1 : (value - worst) / (best - worst);
  return SHORTEST + (1 - SHORTEST) * share;
}
