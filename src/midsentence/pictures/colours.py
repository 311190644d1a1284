"""A colour for each role. All can be read on white, and the three commonest differ for colour-blind eyes too."""

_COLOURS = {
    "agent": "#1d62c4",
    "patient": "#b8480b",
    "recipient": "#0b7a5b",
    **dict.fromkeys(("destination", "source", "place", "direction", "beneficiary"), "#8a3fb5"),
    **dict.fromkeys(("attribute", "result", "instrument", "topic", "theme"), "#b22a6b"),
    **dict.fromkeys(("time", "manner", "cause", "purpose"), "#7a6300"),
}


def colour_of(role: str) -> str:
    return _COLOURS.get(role, "#5a6472")
