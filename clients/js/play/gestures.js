// Turns keys, swipes and taps into moves and commands.

import { MOVES } from "../src/board.js";

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
/** These are places on the keyboard, whatever its layout. */
const WASD = ["KeyW", "KeyD", "KeyS", "KeyA"];
const SWIPE_PIXELS = 24;
/** Controls that take the arrows, and nothing else. */
const SLIDERS = "[type=range], [type=radio]";

/**
 * Whether what is typed or pasted belongs to a field.
 * @param {EventTarget | null} target
 */
function isField(target) {
  return target instanceof Element && target.matches("textarea, select, [type=text]");
}

/**
 * @param {(move: number) => void} onMove
 * @param {(event: KeyboardEvent) => boolean} onKey takes any other key, and returns whether it was of use
 */
export function watchKeys(onMove, onKey) {
  addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.ctrlKey || event.metaKey || event.altKey || isField(target)) return;
    const arrow = ARROWS.indexOf(event.key);
    if (arrow >= 0 && target.matches(SLIDERS)) return;
    const move = arrow >= 0 ? arrow : WASD.indexOf(event.code);
    if (move >= 0) onMove(move);
    if (move >= 0 || onKey(event)) event.preventDefault();
  });
  // A control that was worked with the pointer gives the arrow keys back to the game.
  let pointed = false;
  addEventListener("keydown", () => (pointed = false));
  addEventListener("pointerdown", () => (pointed = true));
  addEventListener("change", ({ target }) => pointed && target instanceof HTMLElement && target.blur());
  addEventListener("pointerup", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(SLIDERS)) setTimeout(() => target.blur());
  });
}

/**
 * @param {HTMLElement} ownField a field whose pastes count too, since it would drop their line breaks
 * @param {(text: string) => void} onPaste
 */
export function watchPastes(ownField, onPaste) {
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || (isField(event.target) && event.target !== ownField)) return;
    event.preventDefault();
    onPaste(text);
  });
}

/**
 * Makes one move for each drag of a finger, a pen or the mouse, as soon as its direction is plain.
 * @param {HTMLElement} surface
 * @param {(move: number) => void} onMove
 */
export function watchSwipes(surface, onMove) {
  /** @type {PointerEvent | null} */
  let start = null;
  let swiped = false;
  surface.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : null;
    swiped = false;
  });
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    swiped = event.type !== "pointercancel" && Math.hypot(x, y) >= SWIPE_PIXELS;
    if (swiped || event.type !== "pointermove") start = null;
    if (swiped) onMove(MOVES.indexOf(Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up"));
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, follow);
  // Unless the page takes the swipe for itself, Chromium starts a fling, and the next tap only stops that.
  surface.addEventListener("touchmove", (event) => swiped && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  // The mouse ends a drag with a click, which is no tap on a cell. The keyboard's clicks have no detail.
  surface.addEventListener("click", (event) => swiped && event.detail > 0 && event.stopPropagation(), true);
}
