/** A direction in which the tiles slide. */
export type Move = "up" | "right" | "down" | "left";

/** The moves by their numbers, which are those of the original game. */
export const MOVES: readonly ["up", "right", "down", "left"];

/** A tile, or an object that holds one. `0`, `null`, `undefined` and `""` are empty. */
export type Cell = number | string | null | undefined | { readonly value: number | string | null };

/** The grid of the original game, live or serialised: `cells[x][y]`. */
export interface Grid {
  readonly size: number;
  readonly cells: ArrayLike<ArrayLike<Cell>>;
}

/** A flat list, a list of rows, the original game's grid or state, or text as people paste it. */
export type Board = ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>> | Grid | { readonly grid: Grid } | string;

/** The chance of each new tile, from 2 to 256, as in `{2: 0.85, 4: 0.1, 8: 0.05}`. The chances add up to 1. */
export type Spawns = Readonly<Record<number, number>>;

/** How a board's cells are written. */
export interface Layout {
  /** Cells hold exponents: 1 for a 2, 11 for a 2048. */
  exponents?: boolean;
  /** Cells are listed column by column, as in `board[x][y]`. */
  columnMajor?: boolean;
}

/** How to read a board and how to search it. Those given at loading are the defaults of each call. */
export interface Options extends Layout {
  /** The agent's own moves to look ahead, from 1 (no search, the default) to 8. `"auto"` deepens where it is risky. */
  depth?: number | "auto";
  /** The chance that a new tile is a 4, for the search. The default is the model's own. */
  fourChance?: number;
  /** The new tiles, for the search, in place of `fourChance`. */
  spawns?: Spawns;
  /** The tile that wins your game. A risk model takes a move that makes it. The default is the model's own. */
  goal?: number;
  /** From 1, a beginner, to 10, full strength (the default). A weaker agent misjudges some moves, and its values show that. */
  skill?: number;
  /** Decides on which boards a weaker agent is hasty. The default is 1. */
  seed?: number | bigint;
  /** With `false`, the model also rates boards whose tiles it cannot tell apart. That measures it, as test vectors do. */
  handOver?: boolean;
}

/** The defaults of each call, and the agent's name. */
export interface LoadOptions extends Options {
  /** What advice calls the agent. The default is the source's address or file name, or else `"model"`. */
  name?: string;
}

/** What a legal move does, and what it is worth. */
export interface Outcome {
  /** The tiles after the slide and before the new tile, row by row: 16 within 4x4, and otherwise one for each cell. */
  after: number[];
  /** The points that the move makes. */
  reward: number;
  /** More is better. The advice gives the unit. */
  value: number;
}

/** The same as `rl2048 move --json` prints. */
export interface Advice {
  /** The best move, or `null` if the game is over. */
  move: Move | null;
  /** An illegal move is `null`. */
  moves: Record<Move, Outcome | null>;
  /** Who rated the moves: the agent's name, or `"expectimax"` where the baseline stood in. */
  by: string;
  /** What the values measure on this board. */
  unit: Unit;
}

/** The rules of a game. Rows and columns are from 2 to 8. */
export interface Rules {
  readonly rows: number;
  readonly columns: number;
  readonly goal: number;
  readonly fourChance: number;
  /** It is there only if a new tile can be larger than 4, and then takes the place of `fourChance`. */
  readonly spawns?: Spawns;
}

/** A loaded model, or the baseline. */
export interface Agent {
  /** The rules that it was made for. */
  readonly rules: Rules;
  /** Under `"risk"` a value is minus the discounted chance of losing; under `"score"`, the points to come. Shaping adds to both. */
  readonly objective: "risk" | "score";
  /** The kind of network: `"ntuple"` or `"neural"`. The baseline is `"expectimax"`, and its values have no unit. */
  readonly kind: string;
  /** How the file stores its weights. */
  readonly dtype: "f32" | "i16" | "i8";
  /** What its values usually measure. Each advice has its own. */
  readonly unit: Unit;
  /** Returns the best move, or `null` if the game is over. */
  bestMove(board: Board, options?: Options): Move | null;
  /** Returns the best move and the outcome of each. */
  advise(board: Board, options?: Options): Advice;
  /** Tells whether the model can tell apart the board's tiles, and those that a move makes. Where it cannot, the baseline stands in. */
  reads(board: Board, options?: Options): boolean;
  /** Grades a move at full strength, as `rl2048 analyze` does. A model searches two plies unless it was given a depth. */
  grade(board: Board, played: Move, options?: Options & GradeOptions): GradedMove;
}

/** What is wrong with a model file. */
export type ModelErrorCode =
  "unavailable" | "not-a-model" | "cut-short" | "damaged" | "newer-format" | "invalid" | "not-finite";

/** A model could not be loaded, or gives values that are not numbers. */
export class ModelError extends Error {
  constructor(code: ModelErrorCode, message: string, options?: { cause?: unknown });
  readonly code: ModelErrorCode;
}

/** The bytes of a model file. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** An address (in Node also a path), a `URL`, a `Response`, a `Blob` or `File`, or bytes. */
export type Source = string | { readonly href: string } | { arrayBuffer(): Promise<ArrayBuffer> } | Bytes;

/** Fetches or reads a model, and checks it. */
export function load(source: Source, defaults?: LoadOptions): Promise<Agent>;

/** Checks a model that is in memory. The agent keeps no reference to the bytes. */
export function fromBytes(bytes: Bytes, defaults?: LoadOptions): Agent;

/** Gives the `expectimax` baseline, which needs no model and plays on any size. Its default depth is `"auto"`. */
export function baseline(rules?: Partial<Rules>, defaults?: LoadOptions): Agent;

/** Reads a board in any form, and returns its rows of tile values. Without `rows` and `columns` it finds the size. */
export function parseBoard(board: Board, options?: Layout & { rows?: number; columns?: number }): number[][];

/** What values measure: minus the chance of losing, the points to come, or a worth with no unit. */
export type Unit = "risk" | "points" | "value";

export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/** The grades, from the best to the worst. */
export const GRADES: readonly ["best", "good", "inaccuracy", "mistake", "blunder"];

/** What else is known of a move that is graded. */
export interface GradeOptions {
  /** The board after the move and its new tile. It gives the move's `luck`. */
  next?: Board;
  /** The move was worked out from the boards. If another leads to `next` too, the better one is graded. */
  inferred?: boolean;
  /** The depth of your hints. A move that is best there is never poor, and nor is one that is best at `"auto"`. */
  hintDepth?: number | "auto";
}

/** A move, compared with the best one. */
export interface GradedMove {
  played: Move;
  /** The move that was played, if it ties for the best. */
  best: Move;
  /** The other moves that lead to the same next board, if the move was `inferred`. */
  alsoFits?: string;
  /** From 0, for the best move, to 1. It means the same under every judge, and the grade goes by it. */
  regret: number;
  grade: Grade;
  /** Who rated the board. */
  judge: string;
  /** That of the values. */
  unit: Unit;
  /** `bestValue - value`: the added chance of losing, or the points given away. */
  cost: number;
  value: number;
  bestValue: number;
  /** All that could be lost here. */
  scale: number;
  /** The share of the scale below which a cost counts less, as it may be the judge's own error. */
  doubt: number;
  /** What the new tile added to `value`, if `next` was given. */
  luck?: number;
  /** The points that the move made. */
  reward: number;
  /** That of the worst legal move. */
  worstRegret: number;
  /** Some legal move would have been an inaccuracy or worse. Only these moves count towards the accuracy. */
  mattered: boolean;
}

/** A setback: a poor move, or the new tile that followed a move. */
export interface TurningPoint {
  /** The move's place in the list, from 0. */
  index: number;
  kind: "mistake" | "luck";
  cost: number;
  /** The cost as a share of the move's scale. */
  share: number;
  regret: number;
}

/** What the moves of a game add up to. */
export interface Review {
  /** From 0 to 1. */
  accuracy: number;
  counts: Record<Grade, number>;
  /** What each move's new tile added to its value. Bad luck is negative. For a move without its own `luck` it is estimated from the next. */
  luck: number[];
  /** The five gravest setbacks at most, in the order of play. */
  turningPoints: TurningPoint[];
  /** What ended a game that is over: the gravest mistake of its last 30 moves from which it did not recover, or else their worst new tile. */
  cause: TurningPoint | null;
}

/** Grades a move by advice that you already have. A move that is best in one of the `hints` is never poor. One that changes nothing is a `RangeError`. */
export function gradeMove(advice: Advice, played: Move, unit: Unit, hints?: readonly Advice[]): GradedMove;

/** Sums up the moves of a game, in their order. `over` tells that its last board has no move left. `unit` is not used: each move has its own. */
export function reviewGame(moves: readonly GradedMove[], unit?: Unit, game?: { over?: boolean }): Review;

/** Returns the move that a weaker agent makes, given full-strength advice. The board is 4x4 unless you say otherwise. */
export function chooseMove(
  advice: Advice,
  player: { skill: number; seed?: number | bigint; rows?: number; columns?: number },
): Move | null;

/** A game as a line of a recording holds it. */
export interface RecordedGame {
  version: number;
  agent: string;
  game: number;
  rules: { rows: number; columns: number; goal: number; four_chance: number; spawns?: Spawns };
  /** The tiles of the first board, laid out as `Outcome.after`. */
  start: number[];
  /** The first letter of each move. */
  moves: string;
  /** The cell and the tile that followed each move. */
  spawns: [number, number][];
  score: number;
  won: boolean;
  /** The moves were worked out from the boards, so that at times another fits too. */
  inferred?: boolean;
}

/** Rules that go before those of a file. One that states none has the standard new tiles, and the goal that suits its board. */
export type GameRules = Partial<Pick<Rules, "goal" | "fourChance" | "spawns">>;

/**
 * Reads a recording, a 2048verse replay, a sequence of boards or a table of transitions, and checks every move.
 * A fault is a `RangeError` that names its place. The games of a recording are checked only by `at`, which counts from 0.
 */
export function readGames(
  source: Bytes | string,
  rules?: GameRules,
): { count: number; at(index: number): RecordedGame };

/** Returns the goal that suits a board: 512 on 3x3, 2048 on 4x4 and 16384 on 5x5. */
export function goalFor(rules: Pick<Rules, "rows" | "columns"> & Partial<Rules>): number;

/** Tells whether a file or a text starts as a 2048verse replay does. */
export function isVerse(source: Bytes | string): boolean;

/** Reads a 2048verse replay, from its file or as copied text, and checks every move. A bad one is a `RangeError`. */
export function readVerse(source: Bytes | string): RecordedGame;
