"""Running a script without touching the data folder, and then, if it is to be saved, doing the same there."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from rules.core.game import Game
from rules.core.items import Item
from rules.core.state import Fight
from tracker.data_folder import DataFolder
from tracker.fight.encounter import Encounter
from tracker.store import Store
from tracker.store.fights import Save
from tracker.store.layout import Header, header_of, now


class Trial(DataFolder):
    """Later lines see what earlier ones did to the library and the party, but only in memory."""

    def __init__(self, store: Store, beside: Path | None = None) -> None:
        super().__init__(Store(store.folder, in_memory=True, notices=store.notices), beside)
        self._real_store, self._real = store, DataFolder(store, beside)
        self._changes: list[Callable[[], object]] = []
        self._saves: dict[str, Save] = {}

    def import_files(self, typed: str) -> list[str]:
        self._changes.append(partial(self._real.import_files, typed))
        return super().import_files(typed)

    def keep(self, game: Game, item: Item) -> list[str]:
        self._changes.append(partial(self._real.keep, game, item))
        return super().keep(game, item)

    def take_back(self, game: Game, item: Item) -> list[str]:
        self._changes.append(partial(self._real.take_back, game, item))
        return super().take_back(game, item)

    def keep_house(self, game: Game, campaign: str, rules: dict[str, str], is_taken_back: bool) -> None:
        self._changes.append(partial(self._real.keep_house, game, campaign, rules, is_taken_back))
        super().keep_house(game, campaign, rules, is_taken_back)

    def session(self, game: Game, campaign: str, begin: bool) -> list[str]:
        self._changes.append(partial(self._real.session, game, campaign, begin))
        return super().session(game, campaign, begin)

    def carry(self, encounter: Encounter) -> list[str]:
        header = header_of(encounter)
        save = self._saves.setdefault(encounter.id, Save(self._real_store.fights, encounter))
        self._changes.append(partial(self._write, save, header, encounter.state))
        self._store.parties.carry(replace(header, ended_in=self._store.fights.data_folder_id()), encounter.state)
        return []

    def _write(self, save: Save, header: Header, state: Fight) -> None:
        self._real_store.parties.carry(save.write_as(replace(header, updated=now())), state)

    def save(self) -> list[str]:
        """Make every change in the data folder, in the same order. Returns what the GM should be told."""
        names = {id_: save.encounter.name for id_, save in self._saves.items()}
        with ExitStack() as stack:
            for save in self._saves.values():
                stack.enter_context(save)
            for change in self._changes:
                change()
        said, campaigns = [], dict[tuple[Game, str], None]()
        for id_, save in self._saves.items():
            if save.encounter.name != names[id_]:
                said.append(f"{names[id_]} is taken, so this is saved as {save.encounter.name}.")
            if save.encounter.state.outcome:
                campaigns[save.encounter.game, save.encounter.state.campaign] = None
        for game, campaign in campaigns:
            for question in self._real_store.parties.questions(game, campaign):
                said.append(f"{question.text} Settle it on the party's page; until then: {question.for_now}.")
        return said
