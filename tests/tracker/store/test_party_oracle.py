"""However fights and edits overlap, the party ends as if the same steps had been played one after another.

Before a paused fight is carried, its lines are played again on the party as it is by then. Where the rules make
something else of a line there, as when a healing finds no wounds, it is not the same step, and the fight is undone to
before it. The party must then be what that second fight left, or else the GM must be asked.
"""

import os
import string
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random

import pytest

from rules import Refusal
from rules.core.dice import Dice
from tests.random_fights import line_with, verbs_of
from tracker import Encounter
from tracker.data_folder import StoreLookup
from tracker.fight import branches
from tracker.games import game_named
from tracker.store.fights import Save
from tracker.ui.kit.menu import Menu
from tracker.ui.kit.prompt import Ask
from tracker.ui.pages.home import Home
from tracker.ui.pages.party import PartyPage
from tracker.ui.settings import Memory

WEAPONS = "A, Ranged, 7, crit 3, long | B, Melee, +2, crit 3"
MEMBERS = {
    "genesys": {"kind": "pc", "wounds": "90", "strain": "90", "weapons": WEAPONS, "gear": "3 painkillers"},
    "specops": {"kind": "support", "life": "30", "pp": "9", "stock": "frag 5"},
}
FOES = {
    "genesys": [f"add minion Mob weapons='{WEAPONS}'", "wounds Mob +99", f"add rival Zed weapons='{WEAPONS}'"],
    "specops": ["add soldier Zed side=enemy life=30"],
}
ANSWERS = ["Enduring", "Toughened", "+5", "-30", "2", "painkillers +1", "Delta", "Weir", ""]
# These say what a value is to be. That means the difference from what the GM saw, so that has to be the same too.
STATING = (
    "edit",
    "stock",
    "item",
    "feature",
    "weapon",
    "rest",
    "morality",
    "swap",
    "party",
    "pp",
    "fatal",
    "motive",
    "attach",
)


class Shell:
    """Stands in for the app. It keeps the prompts that a page shows, and does nothing about the rest."""

    seed = 1

    def __init__(self, store):
        self.store, self.memory, self.shown = store, Memory(store.folder / "memory.json", []), []

    def show(self, prompt, frame=""):
        self.shown.append(prompt)

    def __getattr__(self, name):
        return lambda *_: None


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    """An answer may be taken as the name of a file to export to."""
    monkeypatch.chdir(tmp_path)


def flattened(value, path=""):
    if isinstance(value, dict):
        return {key: each for name, item in value.items() for key, each in flattened(item, f"{path} {name}").items()}
    return {path: value}


class Campaign:
    def __init__(self, store, game, seed):
        self.store, self.game, self.random = store, game_named(game), Random(seed)
        self.shell, self.paused, self.ended, self.done = Shell(store), [], [], Counter()
        self.played = []
        for name in ("Ann", "Bo"):
            store.parties.add(self.game, "River", self.game.created(name, MEMBERS[game] | {"description": name}))

    @property
    def name(self):
        """It is the campaign that was founded first, whatever it is called by now."""
        return self.store.parties.all()[0].campaign

    def sheet(self, who):
        """Return all that lasts of someone. A list is counted item by item, since its order means nothing."""
        who = self.game.carried(who if self.game.lasts(who) else self.game.enlisted(who))
        found = self.game.describe(self.game.state(), who)
        for field in ("gear", "abilities", "notes"):
            found[f"{field} as written"] = self.game.sheet(who).get(field, "").split(" | ")
        found["weapons"] = {
            weapon["name"]: weapon | {"attachments": Counter(weapon.get("attachments", ()))}
            for weapon in found.get("weapons", ())
        }
        found["guns"] = list(getattr(who, "guns", ()))
        found["notes as written"] = list(set("; ".join(found["notes as written"]).split("; ")))
        found["worn"] = [armor.name for armor in getattr(who, "armor", ()) if armor.worn]
        found["wear"] = getattr(who, "wear", {})
        counted = {key: Counter(map(str, item)) for key, item in found.items() if isinstance(item, list)}
        return flattened(found | counted)

    def originals(self, everyone):
        """Return the sheets of the two first members. A copy of one has their description too, and comes later."""
        return {who.description: self.sheet(who) for who in reversed(everyone) if who.description in ("Ann", "Bo")}

    def party(self):
        return self.originals(self.store.parties.members(self.game, self.name))

    def new_fight(self):
        lookup = StoreLookup(self.store, self.game)
        encounter = Encounter.new(self.game.key, "Fight", campaign=self.name, lookup=lookup)
        for line in ("party", *FOES[self.game.key], "start"):
            self.play(encounter, line)
        return encounter

    def play(self, encounter, line):
        encounter.dice = Dice(len(encounter.path))
        encounter.play(line)

    @contextmanager
    def opened(self, id_):
        fight = next(each for each in self.store.fights.list() if each.header.id == id_)
        with self.store.open(fight) as save:
            save.encounter.lookup = StoreLookup(self.store, self.game)
            yield save.encounter
            header = save.write()
            # Without this, it is as after a kill between the fight's write and the party's.
            if self.random.random() < 0.7:
                self.store.parties.carry(header, save.encounter.state)

    def left_by(self, encounter):
        """Return each member as the fight last had them."""
        found = {}
        for number in range(1, len(encounter.path) + 1):
            found |= {who.member_id: who for who in encounter.state_at(number).combatants.values() if who.member_id}
        return self.originals(list(found.values()))

    def change_a_member(self, encounter):
        """Play lines until one of them changes what lasts of a member, or takes one out. Equal changes are likely."""
        everyone = lambda: self.originals(list(encounter.state.combatants.values()))  # noqa: E731
        before = everyone()
        for _ in range(60):
            verb = self.random.choice([each for each in verbs_of(self.game) if each not in ("end", "campaign")])
            is_repeated = self.played and self.random.random() < 0.03
            line = self.random.choice(self.played) if is_repeated else line_with(verb, encounter, self.random)
            if "description=" in line:
                continue
            with suppress(Refusal):
                self.play(encounter, line)
                if everyone() != before:
                    self.played.append(line)
                    return
                if line.split()[0] not in ("turn", "next"):
                    encounter.undo()

    def begin(self):
        if len(self.paused) < 3 and any(sheet[" state"] != "dead" for sheet in self.party().values()):
            encounter = self.new_fight()
            self.store.keep(Save(self.store.fights, encounter))
            self.paused.append(encounter.id)

    def play_on(self):
        for id_ in self.paused:
            with self.opened(id_) as encounter:
                for _ in range(2):
                    self.change_a_member(encounter)

    def what_it_did(self, encounter, number):
        step = encounter.step_at(number)
        facts = [
            (type(fact), len(fact.names()), *(getattr(fact, field, None) for field in ("amount", "track", "injury")))
            for fact in step.facts
        ]
        if step.line.split()[0] not in STATING:
            return facts
        old, new = (self.originals(list(encounter.state_at(at).combatants.values())) for at in (number - 1, number))
        old, new = flattened(old), flattened(new)
        changes = {key: (old.get(key, 0), new.get(key, 0)) for key in old | new if old.get(key) != new.get(key)}
        return facts, {key: now - was if type(was) is type(now) is int else now for key, (was, now) in changes.items()}

    def played_again(self, encounter):
        """Return the same fight on the party as it is now, as far as its steps are the same."""
        again = self.new_fight()
        for number in range(len(again.path) + 1, len(encounter.path) + 1):
            try:
                self.play(again, encounter.step_at(number).line)
            except Refusal:
                break
            if self.what_it_did(again, number) != self.what_it_did(encounter, number):
                again.undo()
                break
        return again

    def finish(self):
        if not (self.paused and any(sheet[" state"] != "dead" for sheet in self.party().values())):
            return
        id_, before = self.paused.pop(self.random.randrange(len(self.paused))), self.party()
        with self.opened(id_) as encounter:
            self.play(encounter, "end")
            for _ in range(2):
                self.change_a_member(encounter)
            again = self.played_again(encounter)
            while len(encounter.path) > len(again.path):
                encounter.undo()
            for each in (encounter, again):
                if not each.state.outcome:
                    self.play(each, "end")
            is_the_same = self.what_it_did(again, again.step) == self.what_it_did(encounter, encounter.step)
        self.ended.append(id_)
        questions = self.store.parties.questions(self.game, self.name)
        if is_the_same and all(each.what == "namesake" for each in questions):
            lines = [encounter.step_at(number).line for number in range(5, encounter.step + 1)]
            assert flattened(self.party()) == flattened(before | self.left_by(again)), "; ".join(lines)
            self.done["compared"] += 1
        while questions := self.store.parties.questions(self.game, self.name):
            self.store.parties.answer(self.game, self.name, questions[0], next(iter(questions[0].answers)))

    def go_back_and_forth(self):
        """An undo with its redo, or an amendment that changes nothing, leaves the party as it is."""
        if not self.ended:
            return
        id_, before = self.random.choice(self.ended), self.party()
        with self.opened(id_) as encounter:
            encounter.undo()
        with self.opened(id_) as encounter:
            encounter.redo()
            if self.random.random() < 0.3:
                branches.amend(encounter, 3, encounter.step_at(3).line).make()
        assert self.party() == before
        self.done["undone and redone"] += 1

    def press(self, page, key):
        """Answer whatever the key asks."""
        with suppress(Refusal):
            page.press(key)
        while self.shell.shown:
            prompt = self.shell.shown.pop()
            for answer in self.random.sample(ANSWERS, len(ANSWERS)):
                with suppress(Refusal):
                    if isinstance(prompt, Ask):
                        prompt.answer(answer)
                    elif isinstance(prompt, Menu):
                        prompt.press(self.random.choice(prompt.choices).key)
                    break

    def any_key(self, page):
        """Those that the page offers are likelier than the rest."""
        offered = [key for key, _ in page.hints()]
        return self.random.choice(offered if self.random.random() < 0.8 else [*string.ascii_letters, "+"])

    def empty_the_bin(self):
        home = Home(self.shell)
        home.press("b")
        for _ in range(len(home.rows)):
            self.press(home, "enter")

    def use_a_page(self, page_class, rows):
        """Nobody is lost by any key, and only the party's page and a session change a sheet."""
        before, page = self.party(), page_class(self.shell)
        page.cursor.at = self.random.randrange(rows)
        self.press(page, key := self.any_key(page))
        self.done[page_class.__name__] += 1
        if self.random.random() < 0.5 and self.store.parties.all():
            # With a fight in the bin, say, the campaign gets another name.
            self.press(PartyPage(self.shell), "e")
        self.empty_the_bin()
        assert self.party().keys() == before.keys(), key
        assert page_class is PartyPage or key == "S" or self.party() == before, key
        campaigns = {fight.header.campaign for fight in self.store.fights.list()}
        assert campaigns <= {self.name} and len(self.store.parties.all()) == 1, key

    def use_the_partys_page(self):
        self.use_a_page(PartyPage, 3)

    def use_the_home_screen(self):
        self.use_a_page(Home, max(1, len(self.store.fights.list())))


@pytest.mark.parametrize("game", MEMBERS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", 4))))
def test_the_party_ends_as_if_random_steps_had_been_played_one_after_another(store, monkeypatch, game, seed):
    monkeypatch.setattr("tracker.store.disk._sync", lambda descriptor: None)
    campaign = Campaign(store, game, seed)
    steps = [campaign.begin, campaign.begin, campaign.play_on, campaign.play_on, campaign.finish]
    steps += [campaign.go_back_and_forth, campaign.use_the_partys_page, campaign.use_the_home_screen]
    for step in [*steps[:5], *campaign.random.choices(steps, k=30), *[campaign.finish] * 3]:
        step()
    assert campaign.done["compared"]
