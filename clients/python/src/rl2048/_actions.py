"""Moves in the forms that users give them: numbers, words and tensors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._child import InputError

MOVES = ("up", "right", "down", "left")
"""The name of each action."""

NO_MOVE = 6
"""Stands for an answer that names no move, and is illegal on every board."""

_NUMBERS: dict[object, int] = {key: move for move, word in enumerate(MOVES) for key in (move, word)}
_WANTED = "it must be 0 (up), 1 (right), 2 (down) or 3 (left), as a number or a word"


def to_array(name: str, given: object) -> NDArray[Any]:
    """Also takes PyTorch's tensors, which NumPy refuses if they have a gradient or are on another device."""
    if isinstance(given, np.ndarray):
        return given
    try:
        return np.asarray([_untensor(item) for item in given] if isinstance(given, list | tuple) else _untensor(given))
    except ValueError:
        raise InputError(f"{name} must form an array, but their lengths differ: {given!r:.80}") from None


def _untensor(item: Any) -> object:
    return item.tolist() if hasattr(item, "detach") else item


def to_move(action: Any, *, lenient: bool, name: str = "the action") -> int:
    """Returns an action's number. What is no move gives NO_MOVE if `lenient`, and else an error."""
    plain = action.tolist() if hasattr(action, "tolist") else action
    key = plain.strip().lower() if isinstance(plain, str) else plain
    move = _NUMBERS.get(key, NO_MOVE) if isinstance(key, int | str) else NO_MOVE
    if move == NO_MOVE and not lenient:
        raise InputError(f"{name} is {plain!r:.80}: {_WANTED}")
    return move


def to_moves(actions: Any, count: int, *, lenient: bool) -> NDArray[Any]:
    """Is `to_move` for a batch."""
    given = to_array("the actions", actions)
    if given.shape != (count,) or given.dtype.kind not in "iuUTO":
        raise InputError(f"the actions must be {count} integers or words, not {given.dtype} of shape {given.shape}")
    if given.dtype.kind in "iu" and not (given >> 2).any():
        return given
    # Not from the array, in which a number beside a word has become text.
    return np.array([to_move(action, lenient=lenient, name=f"action {i}") for i, action in enumerate(actions)])
