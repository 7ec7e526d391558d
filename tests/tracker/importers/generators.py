"""Small files in the shapes of OggDude's generator and of Hyperdrive."""

import json


def xml(tag, value):
    if isinstance(value, list):
        return "".join(xml(tag, each) for each in value)
    inner = "".join(xml(*each) for each in value.items()) if isinstance(value, dict) else value
    return f"<{tag}>{inner}</{tag}>\n"


def character(name="Vex", grits=1, xp=30, stimpacks=3, spent=0):
    ranks = {"BR": {"SpeciesRanks": 2, "PurchasedRanks": 2, "InjuryRanks": 1}}
    ranks |= {key: {"SpeciesRanks": 2} for key in ("AG", "INT", "CUN", "WIL", "PR")}
    talents = [{"Key": key, "Purchased": "true"} for key in ["GRIT"] * grits + ["PARRY", "OWNSLY"]] + [{"Key": "TOUGH"}]
    nodes = [
        {"Key": key, "Purchased": "true", "Cost": 5}
        for key in ("MOVEBASIC", "MOVECONTROL1", "MOVESTRENGTH", "MOVESTRENGTH")
    ]
    mods = {"AttachKey": "BARREL", "AllMods": {"Mod": [{"Key": "DAMADD", "Count": 2}, {"Key": "PIERCE", "Count": 1}]}}
    return '<?xml version="1.0" encoding="utf-8"?>\n' + xml(
        "Character",
        {
            "Description": {"CharName": name},
            "Characteristics": {"CharCharacteristic": [{"Key": key, "Rank": rank} for key, rank in ranks.items()]},
            "Specializations": {"CharSpecialization": {"Name": "Scout", "Talents": {"CharTalent": talents}}},
            "ForcePowers": {
                "CharForcePower": [{"Key": "MOVE", "ForceAbilities": {"CharForceAbility": nodes}}, {"Key": "BIND"}]
            },
            "Skills": {
                "CharSkill": {"Key": "RANGHVY", "Rank": {"CareerRanks": 1, "PurchasedRanks": 2, "NonCareerRanks": 1}}
            },
            "Obligations": {"CharObligation": [{"Size": 10}, {"Size": 5}]},
            "Experience": {
                "ExperienceRanks": {"SpeciesRanks": 100, "PurchasedRanks": xp},
                "UsedExperience": 100 + spent,
            },
            "Attributes": {
                "SoakValue": {"StartingRanks": 3, "PurchasedRanks": 2},
                "WoundThreshold": {"SpeciesRanks": 13},
                "StrainThreshold": {"SpeciesRanks": 12, "TalentRanks": grits},
                "ForceRating": {"CareerRanks": 1},
            },
            "Weapons": {
                "CharWeapon": [
                    {"ItemKey": "LONGGUN", "PurchasedAttachments": {"CharItemAttachment": mods}},
                    {"ItemKey": "BOMB", "Count": 2},
                ]
            },
            "Armor": {"CharArmor": {"ItemKey": "COAT", "Equipped": "true"}},
            "Gear": {"CharGear": {"ItemKey": "STIMPACK", "Count": stimpacks}},
            "Vehicles": {"CharVehicle": {"ItemKey": "SKIFF", "Name": f"{name}'s skiff"}},
        },
    )


def data_set(long_gun="Long gun", grit="Grit"):
    def weapon(key, name, skill, reach, *qualities):
        listed = {"Quality": [{"Key": each, "Count": 1} for each in qualities]}
        return {
            "Key": key,
            "Name": name,
            "SkillKey": skill,
            "Damage": 8,
            "Crit": 3,
            "RangeValue": reach,
            "Qualities": listed,
        }

    weapons = [
        weapon("LONGGUN", long_gun, "RANGHVY", "wrLong", "PIERCE"),
        weapon("BOMB", "Bomb", "RANGLT", "wrShort", "LIMITEDAMMO"),
    ]
    sly = {"Key": "OWNSLY", "Name": "Sly", "DieModifiers": {"DieModifier": {"SkillKey": "STEAL", "BoostCount": 1}}}
    skiff = {
        "Key": "SKIFF",
        "Name": "Skiff",
        "Silhouette": 3,
        "Speed": 4,
        "HullTrauma": 9,
        "SystemStrain": 8,
        "DefAft": 1,
    }
    barrel = {"Key": "BARREL", "Name": "Barrel", "BaseMods": {"Mod": {"Key": "DAMADD", "Count": 1}}}
    return {
        "Weapons.xml": xml("Weapons", {"Weapon": [*weapons, weapon("GUN", "Bow gun", "GUNN", "wrClose")]}),
        "Armor.xml": xml("Armors", {"Armor": {"Key": "COAT", "Name": "Coat", "Soak": 2}}),
        "Talents.xml": xml("Talents", {"Talent": [{"Key": "GRIT", "Name": grit, "Ranked": "true"}, sly]}),
        "ItemAttachments.xml": xml("ItemAttachments", {"ItemAttachment": barrel}),
        "Vehicles/Skiff.xml": xml("Vehicle", skiff | {"VehicleWeapons": {"VehicleWeapon": {"Key": "GUN", "Count": 2}}}),
        "Hooks.xml": xml("Hooks", {"Hook": {"Key": "A"}}),
    }


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def hyperdrive():
    stats = dict.fromkeys(("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"), 2)
    bomb = {"Key": "BOMB", "Name": "Bomb", "SkillKey": "RANGLT", "Damage": "8", "Crit": "4", "RangeValue": "wrShort"}
    return json.dumps(
        {"Name": "", "Characteristics": stats, "Wounds": 14, "Strain": 11, "WoundThreshold": 0, "Soak": 3, "XP": 5}
        | {"Skills": [{"Key": "COOL", "skill": "Cool", "value": 1}, {"Key": "BRAWL", "skill": "Brawl"}]}
        | {
            "CareerRanks": ["Cool", "Brawl"],
            "Weapons": [bomb | {"Qualities": [{"Key": "LIMITEDAMMO", "Count": "1"}]}] * 2,
        }
        | {"BoughtTalents": [{"key": "GRIT", "data": {"Ranked": "true"}, "count": 2}, {"key": "PARRY", "count": 0}]}
        | {"Gear": [{"Name": "Steel leg", "Type": "Cybernetics", "BaseMods": {"Key": "BR", "Count": "1"}}]}
    )
