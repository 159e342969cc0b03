// The client's errors, in words for players.

import { messageOf } from "../src/errors.js";

/** Advice that names an option of the client, which a player cannot pass. */
const FOR_PROGRAMMERS = /; [^;]*\bpass \{[^}]*\}/g;

/** @param {unknown} error */
export function plainMessageOf(error) {
  return messageOf(error).replace(FOR_PROGRAMMERS, "");
}
