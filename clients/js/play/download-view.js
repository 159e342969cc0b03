// Tells how the agents that keep the player waiting are getting on.

/** @import { Adviser } from "./adviser.js" */
/** @import { Roster } from "./roster.js" */
import { element, onClick, setText } from "./dom.js";

export class DownloadView {
  #roster;

  /** @param {Roster} roster */
  constructor(roster) {
    this.#roster = roster;
    onClick("retry", () => roster.retry());
    addEventListener("online", () => roster.retry());
  }

  draw() {
    const { delayed } = this.#roster;
    const loading = delayed.find(({ status }) => status === "loading");
    element("downloads").hidden = delayed.length === 0;
    element("retry").hidden = !delayed.some(({ status }) => status === "waiting");
    setText("download-problem", delayed.map(describeFailure).join(" ").trim());
    element("download").hidden = !loading;
    if (!loading) return;
    const { received, total } = loading.progress;
    const [done, whole] = [received, total].map((bytes) => (bytes / 1e6).toFixed(1));
    setText("download-text", `Downloading ${loading.offer.agent}: ${done}${total ? ` of ${whole}` : ""} MB`);
    const bar = element("download-bar", HTMLProgressElement);
    if (total) bar.value = received / total;
    else bar.removeAttribute("value");
  }
}

/** @param {Adviser} adviser */
function describeFailure({ offer: { agent, model }, status, problem, waitMs }) {
  const name = model ? `${agent} (${model})` : agent;
  if (status === "failed") return `${name} cannot be used: ${problem}.`;
  if (status === "loading") return "";
  const wait = waitMs < 120_000 ? `${waitMs / 1000} seconds` : `${Math.round(waitMs / 60_000)} minutes`;
  return `${name} did not download: ${problem}. The page tries again after ${wait}.`;
}
