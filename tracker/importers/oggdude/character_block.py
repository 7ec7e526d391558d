"""A player's Star Wars character, put together from the records of either generator."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from rules.core.game import Json
from rules.core.names import unused, valid_name
from rules.core.refusal import Refusal
from rules.genesys.features import own
from rules.genesys.features.gear import armor_from
from rules.genesys.features.names import read_feature, with_text
from rules.genesys.model import totals
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Armor, Attachment, Combatant, Feature, Weapon
from rules.genesys.sheets import attachments
from tracker.importers.block import Block
from tracker.importers.markup import plain
from tracker.importers.oggdude import gear, keys
from tracker.importers.oggdude.keys import is_true, key_of

# An attachment's name, and the mods of it that count.
Attached = tuple[str, list[Json]]
_FOR_A_WEAPON = ("damage", "crit", "range", "qualities", "sets", "removes", "dice", "on")
_FOR_ARMOR = ("soak", "defense", "qualities", "dice", "on")


def _attachment(name: str, mods: list[Json], wanted: Sequence[str]) -> Attachment:
    options = {key: text for key, text in gear.attachment_options(mods).items() if key in wanted}
    return attachments.attachment_from(name, options, gear.left_to_the_gm(mods))


class CharacterBlock(Block):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.values |= {"kind": "pc", "side": "pc"}
        self.stock: Counter[str] = Counter()
        self.armor: list[Armor] = []
        self._talents: list[Feature] = []
        self._abilities: list[Feature] = []

    def talent(self, key: str, record: Json, rank: int, choices: Iterable[str] = ()) -> None:
        """Under the name of our row, in whatever language the data set is. Without one, the file's dice are its row."""
        name = keys.talents().get(key) or plain(record.get("name")) or key
        chosen = ", ".join(dict.fromkeys(choices))
        feature = read_feature(name + f" {rank}" * (rank > 1) + (f" ({chosen})" if chosen else ""))
        if earlier := next((each for each in self._talents if each.key == feature.key), None):
            # A species or an implant gives a rank beside those that were bought.
            self._talents.remove(earlier)
            is_ranked = is_true(record["ranked"]) if "ranked" in record else keys.is_ranked(key)
            self.talent(key, record, rank + earlier.rank if is_ranked else 1, [*earlier.choices, *feature.choices])
            return
        if feature.key not in STANDARD.features:
            feature = with_text(feature, keys.text_of(record.get("description")))
            if options := gear.one_change(gear.dice_options([record])):
                feature = replace(feature, own=own.row_from(name, options))
        self._talents.append(feature)

    def ability(self, name: str, text: str = "", options: Mapping[str, str] | None = None) -> None:
        feature = read_feature(name.replace("|", "/"))
        feature = with_text(feature, text, is_a_books=True) if text else feature
        self._abilities.append(replace(feature, own=own.row_from(name, options)) if options else feature)

    def force_power(self, key: str, name: str, upgrades: Counter[str]) -> None:
        bought = [f"{each} {rank}" if rank > 1 else each for each, rank in upgrades.items() if each]
        self.ability(
            f"Force Power: {keys.POWERS.get(key) or name or key}" + (f" ({', '.join(bought)})" if bought else "")
        )

    def carried_weapon(
        self, record: Json, count: int, attached: Sequence[Attached], are_counted_in: bool = False
    ) -> None:
        """One that is used up is stock. With `are_counted_in`, the record's damage and crit have the attachments'."""
        block = Block(self.name)
        block.weapon(gear.weapon_fields(record, are_counted_in))
        weapon, self.doubts = block.weapons[0], self.doubts + block.doubts
        stated = weapon
        for name, mods in attached:
            attachment = _attachment(name, mods, _FOR_A_WEAPON)
            if attachment.base_damage is not None:
                attachment = replace(attachment, damage=attachment.damage + gear.added_to_a_crystal(record))
            weapon = attachments.attached(weapon, attachment, is_star_wars=True)
        if are_counted_in:
            numbers = {field: getattr(stated, field) for field in ("damage", "crit", "range")}
            weapon = totals.unfitted(replace(totals.fitted(weapon), **numbers), weapon)
        self.add_weapon(weapon)
        if weapon.qualities.get("Limited Ammo") == 1 and key_of(record, "skillkey") in ("RANGLT", "MECH"):
            self.stock[weapon.name] += count

    def unknown_weapon(self, key: str) -> None:
        self.add_weapon(Weapon(name=valid_name(key)))

    def suit(self, record: Json, is_worn: bool, attached: Sequence[Attached], are_counted_in: bool = False) -> None:
        armor = stated = armor_from(
            unused(valid_name(plain(record.get("name"))), (each.name for each in self.armor)),
            gear.armor_options(record),
        )
        for name, mods in attached:
            armor = attachments.attached(armor, _attachment(name, mods, _FOR_ARMOR), is_star_wars=True)
        if are_counted_in:
            added = armor.defenses[0] - stated.defense if stated.defense else 0
            armor = replace(armor, soak=2 * stated.soak - armor.total_soak, defense=stated.defense - added)
        self._name_what_is_not_applied(armor.name, gear.base_mods(record), ["CORTOSIS", *keys.CHARACTERISTICS])
        is_worn = is_worn and not any(each.worn for each in self.armor)
        self.armor.append(replace(armor, worn=is_worn, counted=is_worn))

    def _name_what_is_not_applied(self, item: str, mods: list[Json], applied: Collection[str]) -> None:
        if names := gear.not_applied(mods, applied):
            self.doubt("gear", f"not applied of {item}: {', '.join(names)}")

    def item(self, key: str, record: Json, count: int) -> None:
        """The numbers that gear raises are in the file's own. The talents that an implant gives are not."""
        name = keys.GEAR.get(key) or plain(record.get("name")) or key
        if key in keys.GEAR or count > 1:
            self.stock[valid_name(name)] += count
        elif name not in self.lists["gear"]:
            self.listed("gear", name)
        if options := gear.one_change(gear.dice_options(each for each in gear.base_mods(record) if not key_of(each))):
            self.ability(name.partition(" (")[0], options=options)
        mods = gear.base_mods(record)
        given = [mod for mod in mods if key_of(mod) in keys.talents() and plain(record.get("type")) == "Cybernetics"]
        for mod in given:
            self.talent(key_of(mod), {}, keys.number(mod, "count") or 1)
        self._name_what_is_not_applied(
            name, mods, [*map(key_of, given), *keys.CHARACTERISTICS, *keys.SKILLS, "SOAKADD"]
        )
        for weapon in keys.children(record, "weaponmodifiers", "weaponmodifier"):
            self.built_in_weapon(weapon)

    def built_in_weapon(self, record: object) -> None:
        """Such as claws, or a tool that can be struck with."""
        if isinstance(record, dict) and record.get("skillkey") and record.get("unarmedname"):
            self.weapon(gear.weapon_fields(record))

    def tally(self, field: str, value: int, low: int = 0) -> None:
        if (number := self.number(field, value, 99_999 if field == "xp" else 100, low)) is not None:
            self.values[field] = number

    def finish(self) -> Combatant:
        if not self.values.get("wound_threshold"):
            raise Refusal("It has no wound threshold. Open it in its generator, and save it again.")
        is_armored = any(armor.worn for armor in self.armor)
        if self.armor and not is_armored:
            self.doubt("gear", f"the file does not have {self.armor[0].name} equipped, so it is carried and not worn")
        talents = tuple(
            replace(each, is_added=each.key == "improved armor master" and not is_armored) for each in self._talents
        )
        made = super().finish()
        equipped = replace(made, armor=tuple(self.armor), talents=talents, abilities=tuple(self._abilities))
        return totals.with_totals(replace(equipped, stock=dict(self.stock)), totals.totals(made))
