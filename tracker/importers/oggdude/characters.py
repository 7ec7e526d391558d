"""A character of OggDude's generator. Its file has only keys for most things, which the data set explains."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.core.game import Json
from rules.core.names import listed
from tracker.importers.block import Block, as_dict, integer, name_of
from tracker.importers.markup import plain
from tracker.importers.oggdude import gear, keys, ships, species
from tracker.importers.oggdude.character_block import Attached, CharacterBlock
from tracker.importers.oggdude.keys import children, is_true, key_of, number

# By kind, and then by key.
DataSet = Mapping[str, Json]
WHERE_IT_IS = (
    "It is the folder Data or DataCustom of OggDude's generator, or the zip that it came in. Import that, and this "
    "sheet is completed"
)
_KEPT = (
    *("description", "characteristics", "specializations", "forcepowers", "sigabilities", "skills", "obligations"),
    *("duties", "experience", "attributes", "species", "weapons", "armor", "gear", "vehicles", "morality", "npcs"),
)
_USUAL_MORALITY = 50


def _without_pictures(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_pictures(item) for key, item in value.items() if key != "portrait"}
    return list(map(_without_pictures, value)) if isinstance(value, list) else value


def to_keep(record: Json, file_name: str) -> Json:
    """What the library keeps of the file, to make the sheet anew once the data set arrives."""
    name = plain(as_dict(record.get("description")).get("charname") or record.get("name")) or file_name
    return {field: _without_pictures(record[field]) for field in _KEPT if field in record} | {"name": name}


def _total(value: object) -> int:
    """The ranks that were bought outside the career are a part of those that were bought."""
    ranks = {field: integer(count) or 0 for field, count in as_dict(value).items() if field.endswith("ranks")}
    return sum(ranks.values()) - ranks.get("noncareerranks", 0) - 2 * ranks.get("injuryranks", 0)


def _bought(tree: object, field: str, tag: str) -> Iterator[Json]:
    return (node for node in map(as_dict, children(tree, field, tag)) if is_true(node.get("purchased")))


class _Reader:
    def __init__(self, record: Json, data: DataSet) -> None:
        self.record, self.data = record, data
        self.block = CharacterBlock(record["name"])
        self.missing: list[str] = []

    def _each(self, field: str, tag: str) -> list[Json]:
        return list(map(as_dict, children(self.record, field, tag)))

    def _known(self, kind: str, key: str, is_needed: bool = True) -> Json:
        found = as_dict(self.data.get(kind, {}).get(key))
        if key and is_needed and not found:
            self.missing.append(key)
        return found

    def _numbers(self) -> None:
        block, numbers = self.block, as_dict(self.record.get("attributes"))
        injured = []
        for each in self._each("characteristics", "charcharacteristic"):
            if stat := keys.CHARACTERISTICS.get(key_of(each)):
                block.set(stat, _total(each.get("rank")))
                if lost := number(as_dict(each.get("rank")), "injuryranks"):
                    injured.append(f"{stat.title()} {lost}")
        block.values["notes"] = f"Lost to injuries, and taken off: {listed(injured, 'and')}." if injured else ""
        for field, theirs in (("soak", "soakvalue"), ("wounds", "woundthreshold"), ("strain", "strainthreshold")):
            block.set(field, _total(numbers.get(theirs)))
        block.defense([_total(numbers.get("defensemelee")), _total(numbers.get("defenseranged"))])
        experience = as_dict(self.record.get("experience"))
        earned = block.values["xp_earned"] = _total(experience.get("experienceranks"))
        block.tally("xp", earned - number(experience, "usedexperience"), -99_999)
        block.tally("obligation", sum(number(each, "size") for each in self._each("obligations", "charobligation")))
        block.tally("duty", sum(number(each, "size") for each in self._each("duties", "charduty")))
        morality, rating = as_dict(self.record.get("morality")), _total(numbers.get("forcerating"))
        value = integer(morality.get("moralityvalue"))
        # The generator writes the usual number for everyone, whether their game has Morality or not.
        if value is not None and (morality.get("moralitypairs") or value != _USUAL_MORALITY):
            block.tally("morality", value)
        if rating:
            block.talent("", {"name": "Force Rating"}, rating)

    def _skills(self) -> None:
        in_the_file = {key_of(each): each for each in self._each("skills", "charskill")}
        free = species.free_ranks(*self._kind())
        for key in dict.fromkeys([*in_the_file, *free]):
            each = in_the_file.get(key, {})
            ranks = as_dict(each.get("rank"))
            rank = _total(ranks) + (0 if number(ranks, "speciesranks") else free.get(key, 0))
            known = self._known("skills", key, is_needed=bool(rank) and key not in keys.SKILLS)
            name = keys.SKILLS.get(key) or plain(known.get("name")) or key
            if rank and (stat := keys.CHARACTERISTICS.get(key_of(each, "charkeyoverride"))) and "(" not in name:
                self.block.skill(f"{name} ({stat.title()})", rank)
            elif rank:
                self.block.skill(name, rank, keys.CHARACTERISTICS.get(key_of(known, "charkey")))

    def _talents(self) -> None:
        trees = self._each("specializations", "charspecialization")
        bought: dict[str, list[Json]] = {}
        for node in (node for tree in trees for node in _bought(tree, "talents", "chartalent")):
            bought.setdefault(key_of(node), []).append(node)
        for key, nodes in bought.items():
            known = self._known("talents", key, is_needed=key not in keys.talents())
            if keys.talents().get(key) == "Force Rating":
                continue
            skills = [
                keys.SKILLS.get(key_of(each)) for node in nodes for each in children(node, "selectedskills", "key")
            ]
            stats = [
                key_of(each) or key_of(each, "charkey")
                for node in nodes
                for each in children(node, "bonuschars", "bonuschar")
            ]
            choices = [*skills, *(keys.CHARACTERISTICS.get(stat, "").title() for stat in stats)]
            is_ranked = is_true(known.get("ranked")) if known else keys.is_ranked(key)
            self.block.talent(key, known, len(nodes) if is_ranked else 1, filter(None, choices))
        self.block.values["tags"] = tuple(filter(None, (plain(tree.get("name"))[:80] for tree in trees)))

    def _powers(self) -> None:
        for power in self._each("forcepowers", "charforcepower"):
            # An upgrade that spans several columns is listed in each, and costs something in one.
            nodes = list(_bought(power, "forceabilities", "charforceability"))
            bought = [key_of(node) for node in [node for node in nodes if number(node, "cost")] or nodes]
            names = Counter(
                keys.upgrade(key, plain(self._known("abilities", key, False).get("name"))) for key in bought
            )
            if nodes:
                self.block.force_power(key_of(power), plain(power.get("name")), names)
        for signature in self._each("sigabilities", "charsigability"):
            if any(_bought(signature, "sigabilitynodes", "charsigabilitynode")):
                self.block.ability(plain(signature.get("name")) or key_of(signature))

    def _kind(self) -> tuple[list[Json], set[str]]:
        """Return the records of their species and subspecies, and the keys of the options that they picked."""
        chosen = as_dict(self.record.get("species"))
        key = key_of(chosen, "specieskey")
        known = self._known("species", key) or {"key": key}
        kinds = map(as_dict, children(known, "subspecieslist", "subspecies"))
        records = [known, *(each for each in kinds if key_of(each) == key_of(chosen, "subspecieskey"))]
        return records, {key_of(each, "optionkey") for each in children(chosen, "selectedoptions", "charoption")}

    def _species(self) -> None:
        records, picked = self._kind()
        species.give(self.block, records, self.data.get("talents", {}), picked)

    def _attached(self, item: Json) -> list[Attached]:
        """Later versions list all of an attachment's mods, and earlier ones only those that were bought."""
        found = []
        for each in map(as_dict, children(item, "purchasedattachments", "charitemattachment")):
            key, all_mods = key_of(each, "attachkey"), children(each, "allmods", "mod")
            known = self._known("attachments", key, is_needed=not all_mods)
            bought = as_dict(each.get("purchasedmods"))
            mods = all_mods or [
                *gear.base_mods(known),
                *children(each, "purchasedmods", "itemdescinfo" if "itemdescinfo" in bought else "mod"),
            ]
            found.append((plain(known.get("name")) or key, gear.on_its_host(known, list(map(as_dict, mods)))))
        return found

    def _item(self, kind: str, item: Json) -> Json:
        """One of the player's own making is in their file. A name that they gave it comes first."""
        own = next(
            (as_dict(value) for field, value in item.items() if field.startswith("custom") and as_dict(value)), {}
        )
        known = own or self._known(kind, key_of(item, "itemkey"))
        return known and known | {"name": item.get("rename") or known.get("name") or key_of(item, "itemkey")}

    def _belongings(self) -> None:
        block = self.block
        for item in self._each("weapons", "charweapon"):
            if known := self._item("weapons", item):
                block.carried_weapon(known, number(item, "count") or 1, self._attached(item))
            elif key := key_of(item, "itemkey"):
                block.unknown_weapon(key)
        for item in self._each("armor", "chararmor"):
            if known := self._item("armor", item):
                block.suit(known, is_true(item.get("equipped")), self._attached(item))
        for item in self._each("gear", "chargear"):
            key = key_of(item, "itemkey")
            known = self._known("gear", key, False) if key in keys.GEAR else self._item("gear", item)
            if key or known:
                block.item(key, known, number(item, "count") or 1)

    def blocks(self) -> list[Block]:
        for part in (self._numbers, self._skills, self._talents, self._powers, self._belongings, self._species):
            part()
        vehicles: list[Block] = []
        for item in self._each("vehicles", "charvehicle"):
            if known := self._item("vehicles", item):
                vehicles.append(ships.vehicle_block(known, self.data.get("weapons", {}), plain(item.get("name"))))
                if self._attached(item):
                    vehicles[-1].doubt("notes", "its attachments are not applied")
        if npcs := [name_of(each) or "one with no name" for each in self._each("npcs", "adversary")]:
            self.block.doubt("notes", f"their NPCs are not imported: {listed(npcs, 'and', 12)}. Add them by hand")
        if self.missing:
            lacks = f"OggDude's data set is needed for {listed(dict.fromkeys(self.missing), 'and', 12)}"
            self.block.doubt("gear", f"{lacks}. {WHERE_IT_IS}")
        return [self.block, *vehicles]


def blocks_of(record: Json, data: DataSet) -> list[Block]:
    """The character, and then their vehicles."""
    return _Reader(record, data).blocks()
