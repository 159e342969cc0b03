"""Recorded games: their grades, and data sets of them."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from ._actions import MOVES
from ._agent import Agent, Depth, depth_name, source_of
from ._boards import Rules, cell_shape, check_count, check_keywords, draw, observe, to_tiles
from ._child import Child, InputError, Kind, StrPath, to_file, to_json, to_path
from ._source import Source

if TYPE_CHECKING:
    import pandas


class FileRules(TypedDict, total=False):
    """The rules that go before those of a file. Its boards give the size."""

    goal: int
    four_chance: float
    spawns: Mapping[int, float]


def _games_file(path: StrPath, rules: FileRules) -> dict[str, object]:
    return {"path": to_path("path", path), "rules": check_keywords(rules, FileRules.__optional_keys__)}


class Analysis(dict[str, Any]):
    """What `rl2048 analyze --json` prints. It prints as that command's text."""

    def __init__(self, document: dict[str, Any], text: str) -> None:
        super().__init__(document)
        self._text = text

    def __repr__(self) -> str:
        return self._text.rstrip()

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns a row for each move of each game."""
        import pandas

        return pandas.DataFrame(
            {"player": game["player"], "game": game["game"], "turn": turn, **move}
            for game in self["games"]
            for turn, move in enumerate(game["moves"])
        )


def analyze(
    path: StrPath,
    *,
    agent: Agent | StrPath | None = None,
    depth: Depth = None,
    game: int | None = None,
    out: StrPath | None = None,
    **rules: Unpack[FileRules],
) -> Analysis:
    """Grades the games of a file as `rl2048 analyze` does, whose flags the keywords are. `out` is for its HTML page."""
    if game is not None:
        check_count("game", game, least=0)
    request = _games_file(path, rules) | {"depth": depth_name(depth), "game": game}
    with closing(Child()) as child:
        request["judge"] = None if agent is None else child.open(source_of("agent", agent)).handle
        request["out"] = None if out is None else to_path("out", out)
        reply = child.call(Kind.ANALYZE, text=to_json(request))
    return Analysis(json.loads(reply.data), json.loads(reply.text))


class Lesson(NamedTuple):
    """A recorded game and what a teacher makes of it. Each array has a row for each turn."""

    player: str
    game: int
    boards: NDArray[np.uint8]
    """The exponents before the move."""
    moves: NDArray[np.int64]
    masks: NDArray[np.bool_]
    values: NDArray[np.float32]
    regrets: NDArray[np.float32]
    by: NDArray[np.str_]
    units: NDArray[np.str_]


def dataset(
    path: StrPath, *, teacher: Agent | StrPath | None = None, depth: Depth = None, **rules: Unpack[FileRules]
) -> Iterator[Lesson]:
    """Reads any file that `analyze` does, a game at a time. The values and regrets are those of `Agent.regrets`."""
    request = to_json(_games_file(path, rules))
    source = Source(None, {}) if teacher is None else source_of("teacher", teacher)
    with ExitStack() as stack:
        reader = stack.enter_context(closing(Child()))
        reader.call(Kind.OPEN_GAMES, text=request)
        judge = None
        while (reply := reader.call(Kind.NEXT_GAME)).text:
            game = json.loads(reply.text)
            played = Rules._from_json(game["rules"])
            if judge is None or judge.rules != played:
                if judge:
                    judge.close()
                judge = stack.enter_context(Agent(replace(source, rules=asdict(played))))
                source = judge._source  # it holds the weights
            turns = np.frombuffer(
                reply.data, [("mask", "?", (4,)), ("move", "u1"), ("board", "u1", cell_shape(played))]
            )
            boards, moves = observe(turns["board"], played, "exponents"), turns["move"].astype(np.int64)
            rating = judge._advise(boards, depth, tiles=False, seed=1, role="judge")
            yield Lesson(game["player"], game["game"], boards, moves, turns["mask"].copy(), *rating[1:])


_MARK = '{"board": '


def write_dataset(
    path: StrPath,
    out: StrPath,
    *,
    teacher: Agent | StrPath | None = None,
    depth: Depth = None,
    **rules: Unpack[FileRules],
) -> int:
    """Writes `dataset` as JSON, a turn on each line, and returns their number. It replaces only such a file."""
    target, count = Path(to_file("out", out)).resolve(), 0
    if target.exists():
        with target.open(encoding="utf-8-sig", errors="replace") as earlier:
            first = earlier.readline(1 << 12)
        if first and not (first.startswith(_MARK) and '"regrets": ' in first):
            raise InputError(f"out is {out}, which holds something other than a data set")
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with unfinished.open("w", encoding="utf-8") as file:
            for lesson in dataset(path, teacher=teacher, depth=depth, **rules):
                file.writelines(json.dumps(line) + "\n" for line in _lines(lesson))
                count += len(lesson.moves)
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
    return count


def _lines(lesson: Lesson) -> Iterator[dict[str, object]]:
    for turn, (board, mask) in enumerate(zip(lesson.boards, lesson.masks.tolist(), strict=True)):
        values = lesson.values[turn]
        yield {
            "board": to_tiles(board).tolist(),
            "text": draw(board),
            "move": MOVES[lesson.moves[turn]],
            "best": MOVES[values.argmax()],
            "mask": mask,
            # By way of text, a float32 keeps its few digits.
            "values": [float(str(value)) if legal else None for value, legal in zip(values, mask, strict=True)],
            "regrets": [float(str(regret)) for regret in lesson.regrets[turn]],
            "by": str(lesson.by[turn]),
            "unit": str(lesson.units[turn]),
            "player": lesson.player,
            "game": lesson.game,
            "turn": turn,
        }
