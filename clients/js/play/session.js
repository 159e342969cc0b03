// Ties the table to the browser: opens the game that the address asks for, and keeps the address and storage in step.

/** @import { Library } from "./library.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Roster } from "./roster.js" */
import { addressOf, isLink, OWN, queryOf, readAddress, slotOfTry } from "./address.js";
import { element, report } from "./dom.js";
import { Table } from "./table.js";

/** During autoplay the game is saved only this often, and when the page is left. */
const SAVE_MS = 250;

/**
 * @param {Library} library
 * @param {Roster} roster
 */
export function openTable(library, roster) {
  try {
    const place = readAddress(new URLSearchParams(location.search), roster);
    // A link shows its position, whatever was played from it. Only an earlier release's tab, reloaded, has a state.
    if (isLink(place.slot) && history.state !== null) place.slot = slotOfTry(place.slot, 1);
    return new Table(library, roster, place);
  } catch (error) {
    report(error);
    return new Table(library, roster, { slot: OWN });
  }
}

/**
 * @param {Table} table
 * @param {Pilot} pilot
 * @param {Library} library
 */
export function keepInStep(table, pilot, library) {
  let saveDue = false;
  const save = () => {
    saveDue = false;
    library.save();
    element("unsaved").hidden = !library.full;
  };
  const changed = () => {
    const address = addressOf(queryOf(table.place)) + location.hash;
    if (address !== location.href) history.replaceState(null, "", address);
    // Saving takes longer as the game grows.
    if (!saveDue) setTimeout(save, pilot.running ? SAVE_MS + table.saved.line.length / 20 : 0);
    saveDue = true;
  };
  table.addEventListener("change", changed);
  changed();

  const catchUp = () => {
    if (table.catchUp()) pilot.set({ playing: false });
  };
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, save);
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, catchUp);
}
