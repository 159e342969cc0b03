// Ties the table to the browser: opens the game that the address asks for, and keeps the address and storage in step.

/** @import { Pilot } from "./pilot.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Shelf } from "./storage.js" */
import { addressOf, OWN, readAddress } from "./address.js";
import { report } from "./dom.js";
import { Table } from "./table.js";

/** During autoplay the game is saved only this often, and when the page is left. */
const SAVE_MS = 250;

/**
 * @param {Shelf} shelf
 * @param {Roster} roster
 */
export function openTable(shelf, roster) {
  const usual = usualGame(shelf, roster);
  try {
    const { game, slot } = readAddress(new URLSearchParams(location.search), roster, usual);
    const table = new Table(shelf, game, slot, usual);
    // A link shows its position, whatever was played from it before. A reload goes on with the game.
    if (history.state === null && slot.startsWith("board")) table.startOver();
    return table;
  } catch (error) {
    report(error);
    return new Table(shelf, usual, OWN);
  }
}

/**
 * Returns the game of the size that the player last chose.
 * @param {Shelf} shelf
 * @param {Roster} roster
 */
function usualGame(shelf, roster) {
  try {
    return roster.gameOf(Object(shelf.recall(`size in place of ${roster.home.size}`)));
  } catch {
    return roster.home;
  }
}

/**
 * @param {Table} table
 * @param {Pilot} pilot
 * @param {Shelf} shelf
 * @param {Roster} roster
 */
export function keepInStep(table, pilot, shelf, roster) {
  let saveDue = false;
  const save = () => {
    saveDue = false;
    shelf.save();
  };
  const changed = () => {
    const { game, slot } = table.history;
    const address = addressOf(slot, game === roster.home ? "" : game.size);
    if (address !== location.href || history.state === null) {
      history.replaceState({}, "", address);
      const { rows, columns } = game.rules;
      if (!table.isAside) shelf.remember(`size in place of ${roster.home.size}`, { rows, columns });
    }
    // Saving takes longer as the game grows.
    if (!saveDue) setTimeout(save, pilot.running ? SAVE_MS + table.history.line.length / 20 : 0);
    saveDue = true;
  };
  table.addEventListener("change", changed);
  changed();

  const catchUp = () => {
    if (document.hidden) save();
    else if (table.catchUp()) pilot.set({ playing: false });
  };
  addEventListener("pagehide", save);
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, catchUp);
}
