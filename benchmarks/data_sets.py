"""Importing a whole data set of OggDude's generator, against parsing its XML alone."""

import os
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from defusedxml.ElementTree import fromstring

from benchmarks.rows import Row
from tracker.importers import import_files
from tracker.store import Store

_TEXT = "[P]A smith of the outer docks made {n} of these, and no two are alike. Add [BO] to checks to sell one. " * 10


def _records(root: str, tag: str, how_many: int, fields: str) -> str:
    record = f"<{tag}><Key>{tag.upper()}{{n}}</Key><Name>{tag} {{n}}</Name><Description>{_TEXT}</Description>"
    record += f"<Source>Made up</Source><Price>10</Price><Rarity>2</Rarity>{fields}</{tag}>"
    records = "".join(record.format(n=n) for n in range(how_many))
    return f"<{root}>{records}</{root}>" if root else records


def _files() -> dict[str, str]:
    """As many of each as a real data set has."""
    quality = "<Qualities><Quality><Key>PIERCE</Key><Count>1</Count></Quality></Qualities>"
    weapon = f"<SkillKey>GUNN</SkillKey><Damage>6</Damage><Crit>3</Crit><RangeValue>wrClose</RangeValue>{quality}"
    mods = "<BaseMods><Mod><Key>DAMADD</Key><Count>1</Count></Mod></BaseMods>"
    guns = "<VehicleWeapons><VehicleWeapon><Key>WEAPON1</Key><Count>2</Count></VehicleWeapon></VehicleWeapons>"
    hull = "<Silhouette>3</Silhouette><Speed>4</Speed><HullTrauma>9</HullTrauma><SystemStrain>8</SystemStrain>"
    vehicle = _records("", "Vehicle", 1, hull + guns)
    return {
        "Weapons.xml": _records("Weapons", "Weapon", 491, weapon),
        "Talents.xml": _records("Talents", "Talent", 631, "<Ranked>true</Ranked>"),
        "Gear.xml": _records("Gears", "Gear", 600, ""),
        "Armor.xml": _records("Armors", "Armor", 100, "<Soak>1</Soak>"),
        "ItemAttachments.xml": _records("ItemAttachments", "ItemAttachment", 300, mods),
    } | {
        f"Vehicles/{n}.xml": vehicle.replace("0</Key>", f"{n}</Key>").replace("0</Name>", f"{n}</Name>")
        for n in range(430)
    }


def _best_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(folder: Path) -> Iterator[Row]:
    path, fresh = folder / "Data.zip", (folder / f"data {n}" for n in count())
    with ZipFile(path, "w") as archive:
        for name, text in _files().items():
            archive.writestr(name, text, ZIP_DEFLATED)
        for n in range(60):
            archive.writestr(f"EquipmentImages/{n}.png", os.urandom(10**6))

    def parse() -> None:
        with ZipFile(path) as archive:
            for name in archive.namelist():
                if name.endswith(".xml"):
                    fromstring(archive.read(name))

    parsing = _best_seconds(parse)
    importing = _best_seconds(lambda: import_files([path], Store(next(fresh)).library))
    yield Row(
        "time to import a data set, against parsing its XML",
        importing / parsing,
        10,
        f"{importing:.2f} s, {parsing:.2f} s",
    )
