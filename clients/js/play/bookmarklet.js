// The bookmarklet, which runs on the page of the original game or of a fork. It reads the board, sends it to a window
// of this page, and shows the hint that comes back. It never plays. watch.js is the other end.

/** @typedef {{type: "rl2048 board", id: number, rows: number[][], score: number}} BoardMessage */
/** @typedef {{type: "rl2048 ready"} | {type: "rl2048 hint", id: number, move?: string | null, text: string}} Reply */

/**
 * @param {string} page the address of this page
 * @param {string} key tells this page that the player made the bookmark
 */
export function bookmarkletFor(page, key) {
  const source = String(adviseHere).replace(/^\s*(\/\/.*|\/\*\*.*\*\/)?\s*/gm, "");
  return `javascript:${encodeURIComponent(`void (${source})(${JSON.stringify(page)},${JSON.stringify(key)})`)}`;
}

/**
 * Its own text is the bookmark, so it can use nothing outside itself, and each comment takes a whole line.
 * @param {string} page
 * @param {string} key
 */
function adviseHere(page, key) {
  const ID = "rl2048-hint";
  const ARROWS = new Map(Object.entries({ up: "↑", right: "→", down: "↓", left: "←" }));
  const { origin } = new URL(page);
  // A second click starts afresh.
  document.getElementById(ID)?.querySelector("button")?.click();

  const box = Object.assign(document.createElement("div"), { id: ID });
  const [headline, note, close] = ["b", "div", "button"].map((name) => box.appendChild(document.createElement(name)));
  box.setAttribute("role", "status");
  box.style.cssText = `position:fixed;z-index:2147483647;top:8px;left:8px;box-sizing:border-box;width:210px;
    padding:8px 36px 8px 12px;border-radius:12px;background:#1d2540;color:#fff;font:13px/1.3 system-ui,sans-serif;
    text-align:left;overflow-wrap:anywhere`;
  headline.style.cssText = "font-size:22px;text-transform:capitalize";
  close.style.cssText = `position:absolute;top:0;right:0;width:36px;height:36px;border:0;background:none;color:#fff;
    font-size:20px;cursor:pointer`;
  Object.assign(close, { textContent: "×", ariaLabel: "Stop the hints", onclick: () => box.remove() });
  document.body.append(box);
  const say = (/** @type {string} */ text, move = "") => {
    headline.textContent = ARROWS.has(move) ? `${ARROWS.get(move)} ${move}` : "";
    note.textContent = text;
  };

  const tiles = document.querySelector(".tile-container");
  if (!tiles || !document.querySelector(".grid-row .grid-cell")) {
    return say("No board was found. Hints work on the original 2048, and on forks that keep its markup.");
  }
  if (window.origin === "null") return say("Hints need a game that comes from a web server, and not from a file.");
  const fragment = new URLSearchParams({ game: window.origin, key });
  const adviser = window.open(`${page}#${fragment}`, "_blank", "popup,width=420,height=760");
  if (!adviser) return say("Allow this page to open a window, and click the bookmark again.");

  let [id, frame, sent] = [0, 0, ""];
  const send = () => {
    frame = 0;
    const rows = Array.from(document.querySelectorAll(".grid-row"), (row) =>
      Array.from(row.querySelectorAll(".grid-cell"), () => 0),
    );
    for (const { className } of tiles.querySelectorAll(".tile")) {
      const value = Number(/\btile-(\d+)\b/.exec(className)?.[1]);
      const [, x, y] = Array.from(/\btile-position-(\d+)-(\d+)/.exec(className) ?? [], (place) => Number(place) - 1);
      // The two tiles that made a merged one still lie under it.
      if (rows[y]?.[x] < value) rows[y][x] = value;
    }
    if (sent === String(rows)) return;
    sent = String(rows);
    const score = Number(document.querySelector(".score-container")?.firstChild?.textContent?.replace(/\D/g, ""));
    say("Thinking…");
    adviser.postMessage({ type: "rl2048 board", id: ++id, rows, score }, origin);
  };
  // The game puts its tiles at their old places, and moves them in the next frame. The board is read after that.
  const observer = new MutationObserver((changes) => {
    if (frame && changes.every(({ type }) => type === "attributes")) return;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(send);
  });
  const listen = (/** @type {MessageEvent} */ event) => {
    if (event.source !== adviser || event.origin !== origin) return;
    const reply = Object(event.data);
    if (reply.type === "rl2048 hint" && reply.id === id) say(String(reply.text).slice(0, 300), String(reply.move));
    if (reply.type !== "rl2048 ready") return;
    observer.observe(tiles, { childList: true, subtree: true, attributeFilter: ["class"] });
    sent = "";
    cancelAnimationFrame(frame);
    // A hidden page has no frames, and its tiles are at rest.
    if (document.hidden) send();
    else frame = requestAnimationFrame(send);
  };
  const stop = () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    clearInterval(watchdog);
    removeEventListener("message", listen);
    adviser.close();
  };
  const watchdog = setInterval(() => {
    if (!adviser.closed) return;
    stop();
    say("The window that gives the hints is closed. Click the bookmark again.");
  }, 500);
  addEventListener("message", listen);
  addEventListener("pagehide", stop, { once: true });
  close.addEventListener("click", stop);
  say(`Waiting for the window at ${origin}…`);
}
