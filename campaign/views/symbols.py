"""The colours of sides, and the MIL-STD-2525 symbols of units."""

import re
from collections.abc import Collection
from itertools import cycle

NOBODY, SUPPLIED, UNSUPPLIED = "#8c8c8c", "#1d8a4e", "#d9480f"

_COLOURS = {
    "blue": "#1f5fa8",
    "red": "#b3302a",
    "green": "#4d7c26",
    "purple": "#71429b",
    "orange": "#b5650d",
    "black": "#333333",
}

_SYMBOLS = {
    "GPUCI---": (
        "infantry",
        "archers",
        "levy",
        "mercenary",
        "retinue",
        "machine-gun",
        "foot",
        "line",
        "guard",
    ),
    "GPUCRH--": ("cavalry", "horse", "hussars", "dragoons"),
    "GPUCA---": ("armour", "armor", "tank"),
    "GPUCF---": ("artillery", "gun", "guns"),
    "GPUCFM--": ("mortar",),
    "GPUCE---": ("engineer", "engineers"),
    "GPUSS---": ("supply", "asp", "gsu", "dump"),
    "GPUST---": ("truck", "wagon", "wagons", "train"),
    "APMF----": ("aircraft",),
    "SPCLBB--": ("battleship", "ironclad", "ship-of-the-line"),
    "SPCLCC--": ("cruiser",),
    "SPCLDD--": ("destroyer",),
    "SPCLFF--": ("frigate",),
    "SPCP----": ("torpedo-boat", "gunboat", "sloop"),
    "SPNR----": ("collier",),
    "SPXM----": ("merchant", "transport"),
    "SPC-----": ("ship", "warship", "fleet", "squadron", "monitor"),
}
"""Letters 3 to 10 of a code: the battle dimension, `P` for present, and the function."""
_BY_KIND = {kind: letters for letters, kinds in _SYMBOLS.items() for kind in kinds}
_ANY_UNIT = "GPU-----"


def colours(sides: Collection[str]) -> dict[str, str]:
    """A side that is called Red is red. The others take the colours that are left, in turn."""
    named = {side.lower() for side in sides}
    spare = cycle([c for name, c in _COLOURS.items() if name not in named] or _COLOURS.values())
    return {side: _COLOURS.get(side.lower()) or next(spare) for side in sides}


def symbol_code(kind: str, *, is_hostile: bool) -> str:
    """The 15 letters of MIL-STD-2525C. A kind such as `light horse` goes by its last word."""
    kind = kind.lower()
    letters = _BY_KIND.get(kind) or _BY_KIND.get(re.split(r"[ -]", kind)[-1], _ANY_UNIT)
    return f"S{'H' if is_hostile else 'F'}{letters}-----"
