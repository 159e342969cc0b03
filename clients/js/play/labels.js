// The tiles' names: from the address or the site, unless the player has typed others over them.

/** @import { BoardView } from "./board-view.js" */
/** @import { Store } from "./store.js" */
import { element } from "./dom.js";

/**
 * @param {string[]} labels the site's
 * @param {Store} store
 * @param {BoardView} board
 */
export function watchLabels(labels, store, board) {
  const linked = new URLSearchParams(location.search).get("labels");
  const given = linked ?? labels.join(labels.some((label) => label.includes(",")) ? "\n" : ", ");
  // What was typed over one list does not hide another.
  const name = `labels over ${given}`;
  const typed = store.recall(name);
  const field = element("labels", HTMLTextAreaElement);
  field.value = typeof typed === "string" ? typed : given;
  field.addEventListener("input", () => {
    board.setLabels(parseLabels(field.value));
    store.remember(name, field.value);
  });
  board.setLabels(typed === null && linked === null ? labels : parseLabels(field.value));
}

/**
 * Splits a list of labels at its line breaks, or at its commas if it is one line.
 * @param {string} text
 */
function parseLabels(text) {
  const list = text.trimEnd();
  return list.split(list.includes("\n") ? "\n" : ",").map((label) => label.trim());
}
