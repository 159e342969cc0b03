// The agent's card: each move's value, and the controls of depth and speed.

/** @import { Advice, Unit } from "../api.js" */
/** @import { Adviser } from "./adviser.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Offer } from "./settings.js" */
/** @import { Table } from "./table.js" */
import { MOVES } from "../src/board.js";
import { MAX_SKILL } from "../src/skill.js";
import { element, point, setText, setUsable } from "./dom.js";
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
    watchSlider("speed", (setting) => {
      pilot.set({ movesPerSecond: SPEEDS[setting] });
      return SPEEDS[setting] === Infinity ? "flat out" : `${SPEEDS[setting]} a second`;
    });
    watchSlider("skill", (skill) => {
      pilot.set({ skill });
      return skill === MAX_SKILL ? "full" : `${skill} of ${MAX_SKILL}`;
    });
  }

  draw() {
    const [table, pilot] = [this.#table, this.#pilot];
    const { adviser, advice, choice, thinking } = pilot;
    const { unit } = adviser.offer;
    if (adviser !== this.#adviser) showDepths(adviser, pilot);
    this.#adviser = adviser;
    setText("agent", introduce(adviser));
    setText("agent-note", notesOn(adviser.offer, table.game.size, pilot.skill));

    const legal = table.game.legalMoves(table.state);
    element("values").setAttribute("aria-busy", String(thinking));
    for (const [move, { button, number }] of this.#rows.entries()) {
      const outcome = advice?.moves[MOVES[move]];
      const unknown = pilot.advising && !legal[move] ? "blocked" : thinking ? "…" : "";
      button.classList.toggle("best", choice === MOVES[move]);
      button.style.setProperty("--share", String(advice && outcome ? shareOf(outcome.value, advice, unit) : 0));
      number.textContent = outcome ? UNITS[unit].format(outcome.value) : unknown;
      setUsable(button, legal[move] && !table.waiting);
    }
    const idle = table.mode === "play" || table.mode === "review" ? "Turn on Hint to see what each move is worth." : "";
    setText("meaning", pilot.advising || !idle ? UNITS[unit].meaning : idle);

    point("pointer", !pilot.running && table.status !== "won" ? choice : null);
  }
}

/**
 * Says whatever is unusual about the agent.
 * @param {Offer} offer
 * @param {string} size
 * @param {number} skill
 */
function notesOn({ agent, model, afterWin }, size, skill) {
  const notes = [
    model === null && `This site has no model for ${size}, so the ${agent} baseline advises.`,
    afterWin && `Past the win, ${agent} takes over.`,
    skill < MAX_SKILL && "Below full skill the agent sometimes picks a move at a glance. The values stay true.",
  ];
  return notes.filter(Boolean).join(" ");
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

/**
 * Applies a slider's setting now, and whenever it changes.
 * @param {string} id
 * @param {(setting: number) => string} apply returns the words for it
 */
function watchSlider(id, apply) {
  const slider = element(id, HTMLInputElement);
  const update = () => {
    slider.ariaValueText = apply(slider.valueAsNumber);
    setText(`${id}-text`, slider.ariaValueText);
  };
  slider.addEventListener("input", update);
  update();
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
