import { plainMessageOf } from "./messages.js";

/**
 * Returns an element of the page.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!found || (type && !(found instanceof type))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * Sets an element's text. Text that stays the same is left alone, or screen readers would repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Marks a button as having nothing to do. Unlike a disabled one, it keeps the keyboard's focus.
 * @param {Element} button
 * @param {boolean} usable
 */
export function setUsable(button, usable) {
  button.setAttribute("aria-disabled", String(!usable));
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(id).addEventListener("click", () => action());
}

/**
 * Makes an element.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 */
export function tag(name, className = "", textContent = "") {
  return Object.assign(document.createElement(name), { className, textContent });
}

/**
 * Shows a text in a field and copies it, and returns whether it could. If not, it is selected for the player to copy.
 * @param {string} id
 * @param {string} value
 */
export async function copyFrom(id, value) {
  const field = Object.assign(element(id, HTMLInputElement), { hidden: false, value });
  try {
    await navigator.clipboard.writeText(value);
    return true;
  } catch {
    // Only secure pages have a clipboard, and the browser may refuse it.
    field.select();
    return false;
  }
}

/**
 * Puts one of the board's arrows on the edge that a move slides to, or hides it.
 * @param {string} id
 * @param {string | null | undefined} move
 */
export function point(id, move, grade = "") {
  Object.assign(element(id), { hidden: !move, className: `pointer ${move ?? ""} ${grade}` });
}

/** Brings the board into the window, once the page has been drawn anew. */
export function revealBoard() {
  requestAnimationFrame(() => element("stage").scrollIntoView({ block: "nearest" }));
}

/** @param {number} count */
export function formatCount(count) {
  return count.toLocaleString("en");
}

/**
 * Shows what went wrong.
 * @param {unknown} error
 */
export function report(error) {
  // Further lines may draw boards.
  const [sentence, ...drawing] = plainMessageOf(error).split("\n");
  element("problem").replaceChildren(sentence, ...(drawing.length > 0 ? [tag("samp", "", drawing.join("\n"))] : []));
  element("problem").scrollIntoView({ block: "nearest" });
}

/**
 * Does something for the player, and shows its error in place of the last one. Returns whether it worked.
 * @param {() => void | Promise<void>} action
 */
export async function attempt(action) {
  setText("problem", "");
  try {
    await action();
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}
