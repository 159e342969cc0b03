"""A board as an RGB image, in the colours of the play page."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_CELL, _GAP = 72, 8
_DARK, _WHITE = "151b33", "ffffff"
# By exponent. Larger tiles are white on black.
_FILLS = "2a3358 e9eeff bcd4ff 7cc4fa 4fd6cb 8fe388 177f68 4560ea 8b48e0 d1307f ff8a55 ffcf3f"
_LIGHT_TILES = (1, 2, 3, 4, 5, 10, 11)
# A digit is five rows of three dots, and each row is an octal figure.
_DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717")


def draw(exponents: NDArray[np.uint8]) -> NDArray[np.uint8]:
    rows, columns = exponents.shape
    step = _CELL + _GAP
    image = np.full((rows * step + _GAP, columns * step + _GAP, 3), _colour(_DARK), np.uint8)
    for (row, column), exponent in np.ndenumerate(exponents):
        top, left = row * step + _GAP, column * step + _GAP
        image[top : top + _CELL, left : left + _CELL] = _tile(int(exponent))
    return image


def _colour(text: str) -> list[int]:
    return list(bytes.fromhex(text))


@cache
def _tile(exponent: int) -> NDArray[np.uint8]:
    fills = _FILLS.split()
    tile = np.full((_CELL, _CELL, 3), _colour(fills[exponent] if exponent < len(fills) else "000000"), np.uint8)
    if exponent:
        glyphs = [_DIGITS[int(digit)] for digit in str(2**exponent)]
        lines = ["0".join(f"{int(glyph[row]):03b}" for glyph in glyphs) for row in range(5)]
        dots = np.array([list(line) for line in lines]) == "1"
        scale = min(6, (_CELL - _GAP) // dots.shape[1])
        dots = dots.repeat(scale, 0).repeat(scale, 1)
        top, left = (_CELL - dots.shape[0]) // 2, (_CELL - dots.shape[1]) // 2
        ink = _colour(_DARK if exponent in _LIGHT_TILES else _WHITE)
        tile[top : top + dots.shape[0], left : left + dots.shape[1]][dots] = ink
    return tile
