"""A vehicle of OggDude's data set, or of a Hyperdrive character."""

from msgspec.structs import replace

from rules.core.game import Json
from tracker.importers.block import as_dict
from tracker.importers.findings import Findings
from tracker.importers.markup import plain
from tracker.importers.oggdude import gear
from tracker.importers.oggdude.keys import children, is_true, key_of, number, text_of
from tracker.importers.vehicles import VehicleBlock

OF_CHARACTERS = "oggdude vehicles of characters"
_NUMBERS = {"silhouette": "silhouette", "speed": "speed", "handling": "handling", "armor": "armor"}
_THRESHOLDS = {"hull": "hulltrauma", "system": "systemstrain"}
_FOUR_ZONES_FROM = 5


def _mount(block: VehicleBlock, mounted: Json, known: Json) -> None:
    """The qualities that the vehicle gives it take the place of the weapon's own."""
    if not known:
        block.written_weapon(key_of(mounted) or "Weapon")
        block.weapons[-1] = replace(block.weapons[-1], skill="Gunnery")
        block.doubt("weapons", f"its weapon {key_of(mounted)} is in OggDude's Weapons.xml, which is not imported yet")
        return
    qualities = {key_of(each): each for source in (known, mounted) for each in children(source, "qualities", "quality")}
    fields = gear.weapon_fields(known | {"qualities": list(qualities.values())})
    if plain(known.get("type")) not in ("Vehicle", ""):
        fields["qualities"].append("Personal Scale")
    arcs = [arc for arc, is_in in as_dict(mounted.get("firingarcs")).items() if is_true(is_in)]
    where = [plain(mounted.get("location")).replace("Unspecified", ""), "turret" * is_true(mounted.get("turret"))]
    before = len(block.weapons)
    block.mounted([fields | {"arc": ", ".join(filter(None, [" ".join(where).strip(), *arcs]))}])
    more = max(1, number(mounted, "count"))
    block.weapons[-1] = replace(
        block.weapons[-1], battery=more + block.weapons[-1].battery * (len(block.weapons) == before)
    )


def vehicle_block(record: Json, weapons: Json, name: str = "") -> VehicleBlock:
    numbers = {ours: number(record, theirs) for ours, theirs in _NUMBERS.items()}
    numbers |= {ours: max(1, number(record, theirs)) for ours, theirs in _THRESHOLDS.items()}
    skill = "Piloting (Space)" if is_true(record.get("starship")) else "Piloting (Planetary)"
    block = VehicleBlock(name or plain(record.get("name")), numbers, skill)
    sides = ("fore", "port", "starboard", "aft") if numbers["silhouette"] >= _FOUR_ZONES_FROM else ("fore", "aft")
    block.defense({zone: number(record, f"def{zone}") for zone in sides})
    for mounted in map(as_dict, children(record, "vehicleweapons", "vehicleweapon")):
        _mount(block, mounted, as_dict(weapons.get(key_of(mounted))))
    crew = f"Crew: {plain(record['crew'])}." if record.get("crew") else ""
    block.values["description"] = " ".join(filter(None, [crew, text_of(record.get("description"))]))
    block.tags({"tags": [record.get("type")]})
    return block


def keep_for_later(findings: Findings, vehicles: list[Json]) -> None:
    """A character's, whose weapons are keys into the data set."""
    findings.keyed[OF_CHARACTERS] = {findings.source: {"vehicles": vehicles}}
