// Wires the page together. Input changes the table or the pilot, and the views follow their changes.

/** @import { Act } from "./controls.js" */
/** @import { Settings } from "./settings.js" */
import { AgentView } from "./agent-view.js";
import { BoardView } from "./board-view.js";
import { watchControls } from "./controls.js";
import { drawCursor } from "./cursor.js";
import { attempt, report, revealBoard, setText } from "./dom.js";
import { DownloadView } from "./download-view.js";
import { EditorView } from "./editor-view.js";
import { FollowView } from "./follow-view.js";
import { watchLabels } from "./labels.js";
import { Library } from "./library.js";
import { LibraryView } from "./library-view.js";
import { migrate } from "./migration.js";
import { Pilot } from "./pilot.js";
import { ReplayView } from "./replay-view.js";
import { ReviewView } from "./review-view.js";
import { Reviewer } from "./reviewer.js";
import { Roster } from "./roster.js";
import { keepInStep, openTable } from "./session.js";
import { loadSettings } from "./settings.js";
import { ShareView } from "./share-view.js";
import { SizeView } from "./size-view.js";
import { drawStatus } from "./status-view.js";
import { Store } from "./store.js";
import { Watch } from "./watch.js";

/** Flat out, the page draws only this often, and leaves the time to the game. */
const GLIMPSE_MS = 100;

/** @param {Settings} settings */
function start(settings) {
  const store = new Store(location.pathname, () => localStorage);
  const roster = new Roster(settings);
  migrate(store, settings.rules);
  const library = new Library(store, roster);
  const table = openTable(library, roster);
  const pilot = new Pilot(table, roster, report);
  keepInStep(table, pilot, library);
  /** @type {Act} */
  const act = async (action, reveal) => {
    pilot.set({ playing: false });
    if ((await attempt(action)) && reveal) revealBoard();
  };

  const board = new BoardView();
  const reviewer = new Reviewer(table, pilot, roster, report);
  const [editor, follow] = [new EditorView(table, roster, act), new FollowView(table, (move) => pilot.move(move))];
  const [replays, findings] = [new ReplayView(table, act), new ReviewView(table, reviewer, act)];
  const move = watchControls(table, pilot, act, { editor, follow, replays, findings });
  const watch = new Watch(table, pilot, roster, store);
  const cards = [
    new AgentView(table, pilot, store, move),
    new DownloadView(roster),
    new SizeView(table, roster, act),
    new LibraryView(table, library, act),
    editor,
    replays,
    findings,
    watch,
  ];
  new ShareView(table, act);
  watchLabels(settings.labels, store, board);

  let frameDue = false;
  let drawnAt = 0;
  const nameOf = (/** @type {number} */ exponent) => board.nameOf(exponent);
  const drawFrame = () => {
    frameDue = false;
    drawStatus(table, pilot, nameOf);
    drawCursor(table.draft?.cursor ?? follow.cursor);
    setText("prompt", watch.prompt || follow.prompt(nameOf));
    for (const card of cards) card.draw(nameOf);
  };
  const draw = () => {
    const betweenMoves = pilot.running ? 1000 / pilot.wishes.movesPerSecond : Infinity;
    if (betweenMoves === 0 && performance.now() - drawnAt < GLIMPSE_MS) return;
    drawnAt = performance.now();
    board.show(table.state, table.game, betweenMoves);
    if (!frameDue) requestAnimationFrame(drawFrame);
    frameDue = true;
  };
  for (const source of [pilot, reviewer]) source.addEventListener("change", draw);
  pilot.set({});
  if (settings.complaints.length > 0) report(`settings.json: ${settings.complaints.join("; ")}`);
}

loadSettings()
  .then(start)
  .catch((error) => {
    setText("agent", "The page did not start");
    report(error);
  });
