"""Random lines of both games, legal and illegal."""

import re
from contextlib import suppress
from random import Random

from rules import Refusal
from rules.core.words import NoLookup
from rules.genesys.game import GAME
from rules.genesys.model.setting import STANDARD
from tracker import Encounter
from tracker.fight.language import completions, usages
from tracker.fight.language.verbs import ABOUT_THE_FIGHT

_SHARED = [
    *("hide {who} round=2", "remind 2 {junk}", "page aloud={junk}"),
    *["next", "turn {who}", "turn {who}", "turn {who}"] * 4,
    *("hide {who}", "hide {who} waiting", "reveal {who}", "reveal {who}", "note {junk}", "note x on={who}", "start"),
    *(
        "rename {who} {new}",
        "alias {who} {new}y",
        "roll 2d6+{n}",
        "damage {who} {n}",
        "damage {who} and {who} {n}",
        "{junk}",
        "auto",
        "auto",
        "twin {who}",
        "{rare}",
    ),
]
_GENESYS = [
    *("range sides medium", "range {who} and {who} {who} short"),
    *["attack {who} {result}", "attack {who} {result}", "spend {spend}", "spend {spend} {who}", "spend crit"] * 4,
    *["spend {quality}", "attack {who} autofire and {who} {result}", "range {who} {who} {band}"] * 2,
    *("attack {who} with A and B {result}", "attack {who} with B stun dodge=1 story=both +b ^p {result}", "parry"),
    *(
        "group Cool {n} {who} and {who}",
        "attack {who} with B engage",
        "house initiative={order}",
        "aim",
        "aim limb",
        "guard",
        "cover",
        "prone",
        "stand pay=action",
        "assist {who}",
        "move closer {who}",
    ),
    *("move away {who}", "interact", "mount", "dismount", "prepare", "reload", "painkiller {who}", "ability x"),
    *("check Athletics {n} {result}", "check Cool vs {who} Cool secret", "wounds {who} +{n}", "wounds {who} -{n}9"),
    *(
        "strain {who} +{n}",
        "strain {who} -{n}9",
        "crit {who} +{n}0",
        "crit {who}",
        "limb {who} left arm",
        "heal {who} 1",
    ),
    *(
        "heal {who} 1 check",
        "medicine {who}",
        "recover {who}",
        "condition {who} {condition}",
        "clear {who} {condition}",
    ),
    *(
        "conceal {who} 2",
        "item {who} A",
        "story players",
        "story 3 3",
        "init {who} cool",
        "slot {who}",
        "split {who} 1",
    ),
    *("add {kind} {new} wounds=1{n}", "weapon {who} A damage={n} crit=2 range=long qualities={qualities}"),
    *("edit {who} side={side}", "edit {who} kind={kind}", "edit {who} state=up wounds_now={n}", "edit {who} count={n}"),
    *(
        "house defense_cap={n}",
        "spend other 1a x",
        "spend defense melee",
        "spend destroy A",
        "roll yyp",
        "spend edge x",
    ),
]
_GENESYS += [
    *["use {feature} by={who}", "use {feature}", "attack {who} using={feature} {result}"] * 3,
    *("use {feature} x2 {who} {result}", "feature {who} {feature} rank={n}", "feature {who} {feature} off"),
    *("check Charm vs {who} Cool {result}", "attack {who} without={feature}", "use Deadeye Stunned"),
    *("equip {who} Mail soak={n}", "unequip {who} Mail", "feature {who} Own on=attack damage=+{n} strain=1"),
]
_GENESYS += [
    *["cast {spell} {result}", "spend {spend} {who}", "concentrate"] * 3,
    *(
        "counterspell",
        "implement {who} Staff",
        "twist - f",
        "resist",
        "spell {who} Own attack with fire",
        "cast Own {who}",
    ),
    *(
        "sway {who} with Charm {result}",
        "spend read {who} flaw",
        "fear {who} and {who} {n} source={who}",
        "fear {who} as flees",
    ),
    *("fall {who} short {result}", "hazard {who} fire {n}", "hazard {who} suffocation", "motive {who} flaw x"),
]
_GENESYS += [
    *["board {who} {vehicle} pilot", "board {who} {vehicle}", "accelerate {n}", "attack {vehicle} {result}"] * 2,
    *("bail {who}", "decelerate", "evade", "brace", "brace 1", "brace 1 crit {vehicle}", "travel away {who}", "drive"),
    *("outfly {vehicle} {result}", "copilot {result}", "plot", "boost", "direct {result}", "terrain {vehicle} 2"),
    *(
        "repair {vehicle} hull",
        "repair {vehicle} system",
        "collide {vehicle} and {vehicle} glancing",
        "limb {vehicle} A",
    ),
    *("check Cool 1 +ww", "channel 1", "commit {who} 1", "destiny {who}", "house setting=starwars"),
]
_GENESYS += [
    *("stock {who} painkillers {n}", "stock {who} A -1", "patch {who}", "learn {who} {feature}", "xp party +{n}"),
    *("attach {who} A Sight damage=+1 qualities={qualities}", "attach {who} A Sight remove=yes", "rest {n}"),
    *("loot {who} A by={who}", "edit {who} super=agility"),
]
_GENESYS += [
    *["power {power} {result}", "power {power} +ww =sslln", "channel {n}"] * 2,
    *(
        "channel 1 as=success",
        "check Athletics 1 using='Force Power: Enhance'",
        "commit {who} 0",
        "conflict {who} +{n}",
    ),
    *(
        "edit {who} obligation={n}0 duty={n}0 morality={n}0",
        "obligation",
        "duty",
        "morality",
        "house vehicles=starwars",
    ),
    *("punch", "stay", "angle fore aft", "move away", "move away {who} and {who}", "chase {who} {who} and {who}"),
    *("scan {vehicle} {result}", "scan damage", "hack {vehicle} {result}", "hack strain", "hack weapon", "spoof"),
    *("jam {vehicle} and {vehicle}", "barrage with C", "barrage {vehicle} with C", "barrage adds", "barrage grazes"),
    *(
        "repair {vehicle} hull manual",
        "crit {vehicle} +{n}0",
        "limb {vehicle} engines",
        "range {vehicle} {vehicle} close",
    ),
]
_POWERS = (
    *("move {who} with hurl silhouette=1", "move {who} with pull", "bind {who} with strength and move and strain"),
    *("heal {who}", "harm {who} and {who}", "unleash {who} with burn", "protect {who}", "enhance {who} with leap"),
    *("enhance with brawn", "influence {who} with sway", "sense with defense", "battle {who}"),
)
_OF_THE_FORCE = (
    "Force Rating 3 | Force Power: Move (hurl, pull, strength, range 2) | "
    "Force Power: Heal/Harm (range 2, magnitude) | "
    "Force Power: Bind (strength, move, strain, range) | Force Power: Protect/Unleash (burn, range) | "
    "Force Power: Enhance (leap, brawn) | Force Power: Influence (sway, range 2) | Force Power: Sense (defense) | "
    "Force Power: Battle Meditation (range 2)"
)
_FEATURES = (
    "Berserk, Natural (Ranged and Charm), Soft Spot, Deadeye, Hamstring Shot, Improved Parry, Improved Reflect, "
    "Grenadier, "
    "Indomitable, Improved Scathing Tirade, Field Commander, Body Guard, Clever Retort, Sweep Attack, Side Step, "
    "Resolve"
)
_SPECOPS = [
    *("wake {who}", "wake all"),
    *["attack {who} {stars}", "suppress {who} {stars}", "move {tile}", "move {tile}", "reaction {stars}"] * 4,
    *["pp star", "kevlar {who} {stars}", "throw {grenade} {tile} {stars}", "launch {tile} {stars}"] * 2,
    *("attack {who} with sidearm cover=half", "attack {who} with melee flanked", "reaction hold", "reload", "stop"),
    *("pp reload", "pp run", "pp other x", "pp restore", "plant {tile}", "detonate {stars}", "stabilize {who}"),
    *("aid {who} {stars}", "unaware {who}", "fatal {who}", "status {who} dazed dice=-1 turns=1", "life {who} +{n}"),
    *(
        "life {who} -{n}",
        "place {who} {tile}",
        "paint {tile} {terrain}",
        "paint {tile}:{tile} {terrain}",
        "check might",
    ),
    *("add {class} {new} side={team} at={tile}", "add {class} {new} side={team}", "throw frag {who} and {who}"),
    *("edit {who} life_now={n}", "edit {who} side={team}", "edit {who} state=up", "clear {who} bleeding", "roll {n}"),
    *(
        "clear {who} suppressed",
        "house initiative=agility",
        "house initiative=sides",
        "map 1{n}x{n}",
        "move cover=half",
    ),
]
_SPECOPS += [
    *("stock {who} frag {n}", "stock {who} smoke 0"),
    *("open {tile}", "close {tile}", "force open E4", "force close E4", "force plant E3", "next side"),
    *("house fog=true", "house corners=true indoors=both flank_open=true", "move {tile} stop", "pp run {tile}"),
    *("weapon {who} Rifle slot=primary magazine={n} dice=+1 damage=+1 reach={n}", "room {tile}:{tile}"),
    *("line {tile}:{tile} {terrain}", "copy {tile}:{tile} {tile}", "paint {tile} door", "fill {tile} indoors"),
]
_OF_THE_OTHER_VERBS = [
    *("remove {who}", "swap {who} Imp", "learn {who} Enduring", "learn {who} Toughened", "learn {who} Parry"),
    *(
        "xp {who} -{n}0",
        "attach {who} A {new} damage=+1",
        "attach {who} Mail {new} soak=+1",
        "equip {who} {new} soak=1",
    ),
    *("loot Mob B by={who}", "conjures {who} Imp", "health hidden", "health shown", "alias {who}", "recap Told"),
]
_OPENINGS = {
    "genesys": [
        f'add {kind} {name} wounds={wounds} {more} weapons="A (Ranged; Damage 5; Crit 2; Range Long; {qualities}) | '
        'B (Melee; Damage +1; Crit 3; Stun Setting, Knockdown)"'
        for kind, name, wounds, more, qualities in (
            ("pc", "Ann", 40, 'talents="Parry 1, Dodge 2"', "Auto-fire, Burn 2, Blast 3"),
            (
                "pc",
                "Bo",
                30,
                f'skills="Arcana 2, Divine 2, Knowledge 2" talents="{_FEATURES}"',
                "Guided 2, Ensnare 1, Sunder",
            ),
            ("minion", "Mob", 9, "count=5 skills=Ranged", "Linked 1, Limited Ammo 2"),
            (
                "nemesis",
                "Zed",
                40,
                f'skills="Arcana 2, Primal 2" talents="Adversary 1, Regeneration 1, {_FEATURES}"',
                "Tractor 1, Concussive 1, Stun 2",
            ),
        )
    ],
    "specops": [
        'map "........../..h...F.../..h.#,,,h./....+.,,../.F....h.../.........."',
        "add heavy Ann side=squad at=B2 life=9 pp=5",
        "add support Bo side=squad at=A5 life=9 pp=5",
        "add heavy Mob side=enemy at=H2 life=9",
        "add support Zed side=enemy at=H5 life=9",
    ],
}


_OPENINGS["genesys"] += [
    *(f'edit {name} abilities="{_OF_THE_FORCE}"' for name in ("Ann", "Zed")),
    'add vehicle Cart side=pc speed=5 hull=30 defense=1 weapons="C, 1, crit 2, long, Blast 1, Guided 1"',
    'add vehicle Bikes count=3 speed=5 weapons="C, 1, crit 2, long, Ion"',
]


def _spell(random):
    spell = random.choice(list(STANDARD.magic.spells.values()))
    added = " and ".join(f'"{each.name}"' for each in random.sample(spell.additions, min(2, len(spell.additions))))
    target = {"conjure": "Imp", "utility": ""}.get(spell.name, "{who}")
    return f"{spell.name} {target} with {added}" if added else spell.name


class _Shelf(NoLookup):
    def entry(self, name, source):
        return GAME.created(name, {"kind": "minion", "weapons": "A, Ranged, 5, crit 3, long"})


def _filled(template, encounter, random):
    choice = random.choice
    fillers = {
        "who": lambda: choice([*encounter.state.combatants, *encounter.state.combatants, "Nobody"]),
        "new": lambda: f"N{random.randrange(99):02}x",
        "n": lambda: str(random.randrange(1, 7)),
        "junk": lambda: "".join(random.choices('ab ="+-/:\\é中\x1b[0²', k=random.randrange(12))),
        "rare": lambda: choice(["remove {who}", "rest", "end"] if random.random() < 0.3 else ["roll d100"]),
        "result": lambda: choice(["", "", "=" + "".join(random.choices("ssaaatfhd", k=random.randrange(1, 9)))]),
        "feature": lambda: f'"{choice([*_FEATURES.split(", "), "Own", "Dodge"]).partition(" (")[0]}"',
        "power": lambda: choice(_POWERS),
        "spell": lambda: _spell(random),
        "vehicle": lambda: choice(
            [name for name, who in encounter.state.combatants.items() if who.kind == "vehicle"] or ["x"]
        ),
        "spend": lambda: choice(list(STANDARD.spends)),
        "quality": lambda: (
            f'"{choice([name for name, quality in STANDARD.qualities.items() if quality.cost or quality.miss_cost])}"'
        ),
        "qualities": lambda: '"{} 1, {} 2"'.format(*random.sample(list(STANDARD.qualities), 2)),
        "condition": lambda: choice(list(STANDARD.conditions)),
        "band": lambda: choice(["engaged", "engaged", "short", "long"]),
        "kind": lambda: choice(["pc", "minion", "rival", "nemesis"]),
        "order": lambda: choice(["slots", "slots", "fixed"]),
        "side": lambda: choice(["pc", "npc"]),
        "stars": lambda: choice(["", f"={random.randrange(5)}"]),
        "tile": lambda: f"{choice('ABCDEFGHIJ')}{random.randrange(1, 7)}",
        "grenade": lambda: choice(["frag", "flashbang", "smoke"]),
        "terrain": lambda: choice(["half", "full", "wall", "outdoors", "outdoors", "indoors"]),
        "class": lambda: choice(["soldier", "heavy", "support"]),
        "team": lambda: choice(["squad", "enemy"]),
    }
    for _ in range(2):
        template = re.sub(r"\{(\w+)\}", lambda found: fillers[found[1]](), template)
    return template


def _templates(encounter):
    return _SHARED + (_GENESYS if encounter.game.key == "genesys" else _SPECOPS)


def random_line(encounter, random):
    return _filled("force " * (random.random() < 0.15) + random.choice(_templates(encounter)), encounter, random)


def verbs_of(game):
    """Return every script word that is a step of a fight."""
    return [verb for verb in usages(None) | usages(game) if verb not in ABOUT_THE_FIGHT]


def _by_completion(verb, encounter, random):
    """Build a line from the words that Tab would offer, until the rules take it."""
    line = verb
    for _ in range(5):
        offered = completions(f"{line} ", encounter.game, encounter.state, encounter.lookup)[1]
        word = random.choice([*offered, *offered, "1", "+2", "Extra"])
        line += f" {word}{random.randrange(1, 4) if word.endswith('=') else ''}"
        if not encounter.why_not(line):
            break
    return line


def line_with(verb, encounter, random):
    """Return a line that begins with this verb. A verb that has no template here is covered too."""
    templates = [each for each in _templates(encounter) + _OF_THE_OTHER_VERBS if each.split()[0] == verb]
    if templates and random.random() < 0.8:
        return _filled(random.choice(templates), encounter, random)
    return _by_completion(verb, encounter, random)


def opened(game, seed):
    encounter = Encounter.new(game, f"Random {seed}", seed=seed, lookup=_Shelf() if game == "genesys" else None)
    for line in (*_OPENINGS[game], "start"):
        encounter.do(line)
    return encounter


def random_fight(game, seed, lines=250):
    encounter, random = opened(game, seed), Random(seed)
    for _ in range(lines):
        with suppress(Refusal):
            encounter.do(random_line(encounter, random))
    return encounter
