// The agent's card: each move's value, and the controls of depth, skill and speed.

/** @import { Advice } from "../api.js" */
/** @import { Adviser } from "./adviser.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Answer } from "./roster.js" */
/** @import { Store } from "./store.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { MAX_SKILL } from "../src/skill.js";
import { element, point, setText, setUsable } from "./dom.js";
import { meaningOf, UNITS } from "./units.js";

const SPEEDS = [1, 2, 4, 6, 10, 20, 60, Infinity];

export class AgentView {
  #table;
  #pilot;
  #store;
  #rows;
  /**
   * The agent whose depths are on show.
   * @type {Adviser | null}
   */
  #adviser = null;

  /**
   * @param {Table} table
   * @param {Pilot} pilot
   * @param {Store} store
   * @param {(move: number) => void} onMove
   */
  constructor(table, pilot, store, onMove) {
    this.#table = table;
    this.#pilot = pilot;
    this.#rows = MOVES.map((_, move) => addRow(move, onMove));
    this.#store = store;
    const depth = store.recall("depth");
    if (depth === "auto" || typeof depth === "number") pilot.set({ depth });
    watchSlider("speed", store, (setting) => {
      pilot.set({ movesPerSecond: SPEEDS[setting] });
      return SPEEDS[setting] === Infinity ? "flat out" : `${SPEEDS[setting]} a second`;
    });
    watchSlider("skill", store, (skill) => {
      pilot.set({ skill });
      return skill === MAX_SKILL ? "full" : `${skill} of ${MAX_SKILL}`;
    });
  }

  draw() {
    const [table, pilot] = [this.#table, this.#pilot];
    const { speakers, advice, choice, thinking } = pilot;
    const { adviser, value: last } = { value: undefined, ...speakers };
    if (adviser !== this.#adviser) showDepths(adviser, pilot, this.#store);
    this.#adviser = adviser;
    setText("agent", introduce(adviser, last?.by));
    setText("agent-note", noteOn(speakers, table.game.size));

    const legal = table.game.legalMoves(table.state);
    element("values").setAttribute("aria-busy", String(thinking));
    for (const [move, { button, number }] of this.#rows.entries()) {
      const outcome = advice?.moves[MOVES[move]];
      const unknown = pilot.advising && !legal[move] ? "blocked" : thinking ? "…" : "";
      button.classList.toggle("best", choice === MOVES[move]);
      button.style.setProperty("--share", String(advice && outcome ? shareOf(outcome.value, advice) : 0));
      number.textContent = advice && outcome ? UNITS[advice.unit].format(outcome.value) : unknown;
      setUsable(button, legal[move] && !table.waiting);
    }
    const idle = table.mode === "play" || table.mode === "review" ? "Turn on Hint to see what each move is worth." : "";
    setText("meaning", last ? meaningOf(last) : pilot.advising ? "" : idle);

    point("pointer", !pilot.running && table.status !== "won" ? choice : null);
  }
}

/**
 * Says why this agent speaks, unless it is the site's own.
 * @param {Omit<Answer<Advice>, "value">} speakers
 * @param {string} size
 */
function noteOn({ adviser: { offer }, missing, blind }, size) {
  const name = offer.model === null ? `the ${offer.agent} baseline` : offer.agent;
  if (missing) return `${missing.offer.agent} has not loaded, so ${name} advises.`;
  if (blind) return `${blind.offer.agent} cannot tell these tiles apart, so ${name} advises.`;
  if (offer.model === null) return `This site has no model for ${size}, so ${name} advises.`;
  return offer.afterWin ? `Past the win, ${name} takes over.` : "";
}

/**
 * @param {Adviser} adviser
 * @param {string} [name] who spoke, as the server may hand a board to another agent
 */
function introduce({ offer, status, onServer }, name = offer.agent) {
  if (status !== "ready") return status === "loading" ? `Loading ${name}…` : `${name} did not load`;
  return `${name}, ${onServer ? "on the server" : "in this browser"}`;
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
 * @param {Store} store
 */
function showDepths(adviser, pilot, store) {
  const choices = adviser.offer.depths.map((depth) => {
    const checked = depth === adviser.depthFor(pilot.wishes.depth);
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "depth", checked });
    radio.addEventListener("change", () => {
      pilot.set({ depth });
      store.remember("depth", depth);
    });
    const label = document.createElement("label");
    label.append(radio, String(depth));
    return label;
  });
  element("depths").hidden = choices.length === 0;
  element("depth-choices").replaceChildren(...choices);
}

/**
 * Applies a slider's setting from the last visit, and whenever it changes.
 * @param {string} id
 * @param {Store} store
 * @param {(setting: number) => string} apply returns the words for it
 */
function watchSlider(id, store, apply) {
  const slider = element(id, HTMLInputElement);
  const update = () => {
    slider.ariaValueText = apply(slider.valueAsNumber);
    setText(`${id}-text`, slider.ariaValueText);
  };
  slider.addEventListener("input", () => {
    update();
    store.remember(id, slider.valueAsNumber);
  });
  const stored = store.recall(id);
  if (typeof stored === "number") slider.valueAsNumber = stored;
  update();
}

/**
 * Returns the length of a move's bar, from 0 to 1: its risk beside the highest, or its lead over the worst move.
 * @param {number} value
 * @param {Advice} advice
 */
function shareOf(value, advice) {
  const SHORTEST = 0.06;
  const values = Object.values(advice.moves).flatMap((outcome) => (outcome ? [outcome.value] : []));
  const [worst, best] = [Math.min(...values), Math.max(...values)];
  const share = advice.unit === "risk" ? value / worst || 0 : best === worst ? 1 : (value - worst) / (best - worst);
  return SHORTEST + (1 - SHORTEST) * share;
}
