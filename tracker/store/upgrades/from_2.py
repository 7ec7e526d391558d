"""Format 2 to 3. This works on plain JSON, and asks no rule.

A party gets a history, which begins with its members as they are. A fight notes each member as it took them, under
their key in the party: until now that key was their name.
"""

import re

from msgspec.json import decode

from rules.core.game import Json
from tracker.store.storage import Tables, document, encoded

_A_SETTING = r"(?i)\s*(force\s+)?hou\w*\s.*\bse\w*=\W?s"


def _keyed(members: list[Json]) -> list[Json]:
    return [member | {"party_name": member["name"]} for member in members]


def _without_renames(events: list[Json]) -> list[Json]:
    """A rename in the fight also renamed the member as they were taken, and so would not count as a change."""

    def as_taken(members: list[Json]) -> list[Json]:
        return [member | {"name": member.get("party_name") or member["name"]} for member in members]

    for event in events:
        if event["type"] == "set" and "party_taken" in event["values"]:
            event["values"]["party_taken"] = as_taken(event["values"]["party_taken"])
        elif event["type"] == "spliced" and event["field"] == "party_taken":
            event["items"] = as_taken(event.get("items", []))
    return events


def _party_taken(step: Json, before: list[Json]) -> list[Json] | None:
    """What a `party` step took. Format 1 did not note it, and format 2 noted it anew even for those who were here."""
    given = decode(step["given"]) if "given" in step else {}
    question = next((question for question in given if question.startswith("party:")), None)
    if question is None:
        return None
    given[question] = _keyed(given[question])
    step["given"] = encoded(given)
    events = decode(step.get("events", b"[]"))
    if any(event["type"] == "brought up to date" for event in events):
        return list(given[question])
    joined = {event["combatant"].get("party_name") for event in events if event["type"] == "joined"}
    staying = {member["party_name"]: member for member in before if member["party_name"] not in joined}
    return [staying.get(member["party_name"], member) for member in given[question]]


def _with_the_rules_of_then(line: str, steps: Json) -> str:
    """Star Wars was played by the Genesys criticals and vehicles. The line says so, for an amendment."""
    has_a_table = any(
        b"criticals" in bytes(step.get("events", b"")) and b'"low"' in bytes(step["events"]) for step in steps.values()
    )
    return re.sub(
        r"(?i)^(\s*(?:force\s+)?\S+)", rf"\1 vehicles=genesys{' criticals=standard' * (not has_a_table)}", line, count=1
    )


def fight(tables: Tables) -> Tables:
    taken: dict[int, list[Json]] = {0: []}
    for id_ in range(1, len(tables["steps"]) + 1):
        step = tables["steps"][str(id_)]
        taken[id_] = taken[decode(step["parent"])]
        if re.match(_A_SETTING, line := decode(step.get("line", b'""'))):
            step["line"] = encoded(_with_the_rules_of_then(line, tables["steps"]))
        if b'"party_taken"' in bytes(step.get("events", b"")):
            step["events"] = encoded(_without_renames(decode(step["events"])))
        if (members := _party_taken(step, taken[id_])) is not None:
            taken[id_] = members
            step["events"] = encoded([*decode(step["events"]), {"type": "set", "values": {"party_taken": members}}])
    return tables


def parties(tables: Tables) -> Tables:
    for row in tables.get("parties", {}).values():
        fights = decode(row.get("fights", b"{}"))
        for carried in fights.values():
            # The members before the fight. Its own save has them as it took them, which is what an undo needs.
            del carried["before"]
            carried["counted_step"] = carried["step"]
        row.pop("changed_by", None)
        row |= document(first_members=decode(row.get("members", b"{}")), fights=fights)
    return tables


def library(tables: Tables) -> Tables:
    return tables
