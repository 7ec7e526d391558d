"""Giving someone a feature whose row is written as those for published texts are."""

from msgspec import json

from rules.core.words import quote
from rules.genesys.features import published


def given(fight, who, toml, name="Trick"):
    row = published.parsed(f"[[row]]\n{toml}")
    return fight.play(f"feature {who} {name} row={quote(json.encode(row).decode())}")


def using(fight, who, use, name="Trick"):
    return given(fight, who, f"[[row.uses]]\n{use}", name)
