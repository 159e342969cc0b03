import { messageOf } from "../src/errors.js";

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
 * Puts one of the board's arrows on the edge that a move slides to, or hides it.
 * @param {string} id
 * @param {string | null | undefined} move
 */
export function point(id, move, grade = "") {
  Object.assign(element(id), { hidden: !move, className: `pointer ${move ?? ""} ${grade}` });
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
  setText("problem", messageOf(error));
  element("problem").scrollIntoView({ block: "nearest" });
}

/**
 * Does something for the player, and shows its error in place of the last one.
 * @param {() => void | Promise<void>} action
 */
export async function attempt(action) {
  setText("problem", "");
  try {
    await action();
  } catch (error) {
    report(error);
  }
}
