"""Line-ups for the forecast's benchmarks. In a mirror, each side is the other's double."""

WEAPONS_ONLY = """
new genesys Plain
add pc Ann agility=3 wounds=12 soak=3 skills="Ranged 2" weapons="Bow (Ranged; Damage 7; Crit 3; Range Long)"
add pc Bo brawn=4 wounds=15 soak=5 skills="Melee 2" weapons="Axe (Melee; Damage +3; Crit 3; Range Engaged)"
add pc Cy agility=3 wounds=11 soak=3 skills="Ranged 1" weapons="Pistol (Ranged; Damage 6; Crit 3; Range Medium)"
add minion Thugs count=4 wounds=5 soak=3 skills=Ranged weapons="Sling (Ranged; Damage 5; Crit 4; Range Medium)"
add rival Boss brawn=3 wounds=14 soak=4 skills="Melee 2" weapons="Sword (Melee; Damage +3; Crit 2; Range Engaged)"
add rival Sniper agility=3 wounds=10 soak=3 skills="Ranged 2" weapons="Rifle (Ranged; Damage 8; Crit 3; Range Long)"
"""

_TALENTS = """
add pc Blade{n} side={side} brawn=3 wounds=14 strain=13 soak=4 skills="Melee 2" weapons="Sword, +3, crit 3" \
talents="Parry 2, Berserk, Second Wind 2, Frenzied Attack 2"
add pc Bow{n} side={side} agility=3 cunning=3 wounds=12 strain=12 soak=3 skills="Ranged 2" \
weapons="Bow, 7, crit 3, long" talents="True Aim 2, Dodge 1, Soft Spot" gear="2 painkillers"
add pc Chief{n} side={side} presence=4 intellect=3 wounds=12 strain=14 soak=3 weapons="Pistol, 6, crit 3, medium" \
skills="Ranged 1, Coercion 2, Leadership 2, Medicine 2" talents="Scathing Tirade, Inspiring Rhetoric"
"""
_SPELLS = """
add pc Mage{n} side={side} intellect=4 wounds=11 strain=14 skills="Arcana 2, Knowledge 2, Ranged 1" \
weapons="Sling, 5, crit 4, medium"
add pc Priest{n} side={side} brawn=3 willpower=4 wounds=13 strain=13 soak=4 skills="Divine 2, Melee 1, Knowledge 1" \
weapons="Mace, +3, crit 4"
add pc Guard{n} side={side} brawn=3 wounds=15 soak=5 skills="Melee 2" weapons="Spear, +3, crit 3"
"""
_FORCE = """
add pc Adept{n} side={side} willpower=4 intellect=3 wounds=12 strain=14 soak=3 skills="Discipline 3, Ranged 1" \
weapons="Pistol, 6, crit 3, medium" talents="Force Rating 3" \
abilities="Force Power: Move (hurl, strength, range) | Force Power: Heal (range 2) | Force Power: Bind (range)"
add pc Guard{n} side={side} agility=3 wounds=15 soak=4 skills="Ranged 2" \
weapons="Rifle, 8, crit 3, long" stock="stimpack 2"
"""
_SQUAD = """
add heavy Heavy{n} side={side} might=3 at={column}2
add soldier Rifle{n} side={side} agility=3 at={column}4
add support Medic{n} side={side} wisdom=3 at={column}6
add soldier Point{n} side={side} might=3 at={column}8
"""
_HALF_A_YARD = ("........#", "..h...F..", ".....###+", "..h..#,,,", "....h+,h,", "..h..#,,,", ".....###+", "..h...F..")
_YARD = "/".join(half + half[::-1] for half in (*_HALF_A_YARD, _HALF_A_YARD[0]))


def _mirror(game: str, lines: str, sides: tuple[str, str], first: str = "") -> str:
    both = [lines.format(n=n, side=side, column=column) for n, side, column in zip("12", sides, "AR", strict=True)]
    return "\n".join([f"new {game} Mirror", first, *both, "story 2 2" if game == "genesys" else ""])


MIRRORS = {
    "talents": _mirror("genesys", _TALENTS, ("pc", "npc")),
    "spells": _mirror("genesys", _SPELLS + "implement Mage{n} staff\nimplement Priest{n} icon", ("pc", "npc")),
    "spells with no implement": _mirror("genesys", _SPELLS, ("pc", "npc")),
    "the Force": _mirror("genesys", _FORCE, ("pc", "npc"), "house setting=starwars"),
    "squads": _mirror("specops", _SQUAD, ("squad", "enemy"), f'map "{_YARD}"'),
}
