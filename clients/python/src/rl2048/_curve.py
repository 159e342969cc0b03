"""Learning curves of your own agents, for `rl2048 report`."""

import csv
import json
from pathlib import Path
from typing import Unpack

from ._boards import Rules, check_count
from ._child import InputError, StrPath, to_file
from ._evaluate import Entrant, Evaluation, PlayOptions, evaluate

_FIGURES = ("games", "win_rate", "mean_score")
_FIRST_COLUMNS = ["run", "moves", "seconds", *_FIGURES]


def log_curve(
    path: StrPath,
    moves: int,
    agent: Entrant,
    *,
    games: int = 200,
    seconds: float | None = None,
    **options: Unpack[PlayOptions],
) -> Evaluation:
    """Has an agent play our validation games, and adds a line to a CSV file that `rl2048 report` draws.

    `moves` and `seconds` are those of its training so far. Fewer moves than on the line before begin another run,
    which the report takes for another seed. The other keywords are those of `evaluate`.
    """
    check_count("moves", moves, least=0)
    file = Path(to_file("path", path))
    text = file.read_text("utf-8-sig", "replace") if file.exists() else ""
    earlier = csv.DictReader(text.splitlines())
    if text and list(earlier.fieldnames or ())[: len(_FIRST_COLUMNS)] != _FIRST_COLUMNS:
        raise InputError(f"path is {file}, which holds something other than a curve of log_curve")

    result = evaluate(agent, games=games, validation=True, **options)
    [figures], rules = result["agents"], json.dumps(result["rules"])
    run = 1
    for last in list(earlier)[-1:]:
        if last.get("rules") != rules:
            raise InputError(f"path is {file}, whose curve has the rules {last.get('rules')}, not {rules}")
        run = int(last["run"]) + (moves < float(last["moves"]))
    tiles = [2**exponent for exponent in range(3, Rules._from_json(result["rules"]).planes)]
    row = {"run": run, "moves": moves, "seconds": seconds, **{key: figures[key] for key in _FIGURES}}
    row |= {f"reach_{tile}": figures["reach"].get(str(tile), 0) for tile in tiles} | {"rules": rules}

    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a", encoding="utf-8", newline="") as out:
        lines = csv.DictWriter(out, earlier.fieldnames or list(row), extrasaction="ignore")
        if not text:
            lines.writeheader()
        elif not text.endswith("\n"):
            out.write("\r\n")
        lines.writerow(row)
    return result
