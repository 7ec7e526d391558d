"""One invented adversary, in the shape of each format."""

import json

STATS = {"brawn": 3, "agility": 2, "intellect": 1, "cunning": 4, "willpower": 2, "presence": 3}
NAME = "Søren the Réeve"
EXPECTED = {
    "name": NAME,
    "kind": "nemesis",
    "characteristics": STATS,
    "soak": 4,
    "wound_threshold": 14,
    "strain_threshold": 11,
    "defense": [1, 0],
    "skills": {"Melee": 2, "Ranged (Light)": 1},
    "talents": ["Adversary 1"],
    "weapons": [
        {"name": "Flail", "skill": "Melee", "damage": 5, "crit": 3, "range": "engaged", "qualities": {"Pierce": 2}}
    ],
}
_FLAIL = "Flail (Melee; Damage +2; Critical 3; Range [Engaged]; Pierce 2)"

GENESYSREF = {
    "_meta": {"source": {"full": "The Fen Book"}},
    "adversary": [
        {
            "name": NAME,
            "type": "nemesis",
            "characteristics": STATS,
            "derived": {"soak": 4, "wounds": 14, "strain": 11, "defense": [1, 0]},
            "skills": [{"name": "Melee", "ranks": 2}, {"name": "Ranged (Light)", "ranks": 1}],
            "talents": [{"name": "Adversary 1"}],
            "weapons": [
                {
                    "name": "Flail",
                    "skill": {"name": "Melee"},
                    "damage": 5,
                    "critical": 3,
                    "range": "Engaged",
                    "qualities": [{"name": "Pierce", "ranks": 2}],
                }
            ],
        }
    ],
}
WEAPONS = [
    {"name": "Flail", "skill": "Melee", "plus-damage": 2, "critical": 3, "range": "Engaged", "qualities": ["Pierce 2"]}
]
STAR_WARS = [
    {
        "name": NAME,
        "type": "Nemesis",
        "characteristics": {stat.title(): value for stat, value in STATS.items()},
        "derived": {"soak": 4, "wounds": 14, "strain": 11, "defence": [1, 0]},
        "skills": {"Melee": 2, "Ranged: Light": 1},
        "talents": ["Adversary 1"],
        "weapons": WEAPONS,
    }
]
FOUNDRY = {
    "name": NAME,
    "type": "nemesis",
    "system": {
        "characteristics": STATS,
        "soak": 4,
        "defense": {"melee": 1, "ranged": 0},
        "wounds": {"value": 0, "max": 14},
        "strain": {"value": 0, "max": 11},
    },
    "items": [
        {"type": "skill", "name": "Melee", "system": {"rank": 2}},
        {"type": "skill", "name": "Ranged (Light)", "system": {"rank": 1}},
        {"type": "skill", "name": "Charm", "system": {"rank": 0}},
        {"type": "talent", "name": "Adversary", "system": {"rank": 1, "ranked": "yes"}},
        {
            "type": "weapon",
            "name": "Flail",
            "system": {
                "baseDamage": 2,
                "damageCharacteristic": "brawn",
                "critical": 3,
                "range": "engaged",
                "skills": ["Melee"],
                "qualities": [{"name": "pierce", "rating": 2}],
            },
        },
    ],
}
_NUMBERS = [
    *((stat.title(), value) for stat, value in STATS.items()),
    ("Soak", 4),
    ("Wound Threshold", 14),
    ("Strain Threshold", 11),
]
IN_COLUMNS = [
    ("Name", NAME),
    ("Type", "Nemesis"),
    ("Characteristics", ""),
    *_NUMBERS,
    ("Melee Defence", 1),
    ("Ranged Defence", 0),
    ("Skills", ""),
    ("Charm", ""),
    ("Melee", 2),
    ("Ranged: Light", 1),
    ("Talents", ""),
    ("", "Adversary 1"),
    ("Gear", ""),
    ("", _FLAIL),
    ("Tags", ""),
    ("", "fen"),
]
_CELLS = [
    ("Name", NAME),
    ("Kind", "nemesis"),
    *_NUMBERS,
    ("M/R Defense", "1/0"),
    ("Skills", "Melee 2, Ranged (Light) 1"),
]
IN_ROWS = list(zip(*_CELLS, ("Talents", "Adversary 1"), ("Weapons", _FLAIL), strict=True))
TOML = "\n".join(
    [
        f'[[genesys]]\nname = "{NAME}"\nkind = "nemesis"',
        *(f"{stat} = {value}" for stat, value in STATS.items()),
        'soak = 4\nwounds = 14\nstrain = 11\ndefense = [1, 0]\nskills = { Melee = 2, "Ranged (Light)" = 1 }',
        f'talents = ["Adversary 1"]\nweapons = ["{_FLAIL}"]\n',
    ]
)
PASTED = f"""{NAME} (Nemesis)
3 2 1 4 2 3
BRAWN AGILITY INTELLECT CUNNING WILLPOWER PRESENCE
SOAK VALUE W. THRESHOLD S. THRESHOLD M/R DEFENSE
4 14 11 1 | 0
Skills: Melee 2, Ranged
(Light) 1.
Talents: Adversary 1.
Abilities: None.
Equipment: Flail (Melee; Dam-
age +2; Critical 3; Range [Engaged]; Pierce 2), chain of office.
"""


def as_json(data):
    return json.dumps(data, indent=1, ensure_ascii=False)
