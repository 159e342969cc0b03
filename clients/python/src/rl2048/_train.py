"""Recipes, and training by them."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass

from ._child import Child, Kind, Message, to_json

Recipe = str | os.PathLike[str]
Settings = Mapping[str, object]


@dataclass(frozen=True)
class Run:
    """A run folder and its totals. It serves as the folder's path, as in `rl2048.load(run)`."""

    folder: str
    episodes: int
    moves: int
    train_seconds: float
    moves_per_second: float

    def __fspath__(self) -> str:
        return self.folder


def recipe_request(recipe: Recipe | None, settings: Settings) -> dict[str, object]:
    """Writes each setting as `--set` takes it."""

    def typed(value: object) -> str:
        return os.fspath(value) if isinstance(value, str | os.PathLike) else to_json(value).decode()

    return {"source": recipe, "settings": [f"{key}={typed(value)}" for key, value in settings.items()]}


def train(
    recipe: Recipe,
    settings: Settings | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    progress: Callable[[Run], object] | None = None,
) -> Run:
    """Trains as `rl2048 train` does, by a YAML file, a run folder or a built-in recipe.

    `settings` change keys of the recipe, as in `{"train.time": "10s"}`. `progress` is called several times a second.
    If it raises an exception, or at Ctrl-C, a checkpoint is saved before the exception goes on.
    """

    def report(message: Message) -> None:
        if progress:
            progress(Run(**json.loads(message.text)))

    request = to_json({**recipe_request(recipe, settings or {}), "out": out, "resume": resume})
    with closing(Child()) as child:
        return Run(**json.loads(child.call(Kind.RUN_TRAINING, text=request, listen=report).text))
