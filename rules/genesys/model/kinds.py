"""What sets the kinds of combatant apart. The rules ask for a trait, and never for a kind."""

from msgspec import Struct


class Traits(Struct, frozen=True):
    label: str
    # Has a strain track, is out and not defeated past a threshold, and takes a critical on crossing it.
    has_strain: bool = False
    # Has members, who share one track and fall one by one. A critical fells one of them, with no roll.
    is_group: bool = False
    chooses_strain: bool = True
    second_slot: bool = False
    # Is on the players' side unless told otherwise, and there brings a story point and joins the party.
    is_player: bool = False
    # Its wounds are hull, its strain system strain and its soak armor, each ten times a person's. Its crew act for it.
    is_vehicle: bool = False


KINDS = {
    "pc": Traits("PC", has_strain=True, is_player=True),
    "minion": Traits("minion", is_group=True, chooses_strain=False),
    "rival": Traits("rival"),
    "nemesis": Traits("nemesis", has_strain=True, second_slot=True),
    "vehicle": Traits("vehicle", has_strain=True, is_vehicle=True),
}
# Several vehicles as one card.
SQUADRON = Traits("squadron", has_strain=True, is_group=True, is_vehicle=True)
