"""Every figure that a strip offers for a choice is the figure once the choice is made."""

import re
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest

from rules.core.refusal import Refusal
from tests.random_fights import opened, random_line
from tracker.ui.controller import Controller
from tracker.ui.genesys import attack_strip
from tracker.ui.kit.lines import text_of


def shown(prompt):
    return " ".join(text_of(line) for line in prompt.lines(200, 8))


def offers_and_outcomes(encounter, store):
    controller = Controller(
        encounter,
        SimpleNamespace(
            require_ours=lambda: None,
            say=lambda *_: None,
            with_own_keys=lambda prompt: prompt,
            shell=SimpleNamespace(store=store),
        ),
    )
    for key in "mo":
        head = encounter.head
        attack_strip.begin(controller)
        if offer := re.search(rf"\b{key} (?:aim|story point) (\S+%)", shown(controller.prompt)):
            controller.prompt.press(key)
            yield offer[1], re.search(r"hit (\S+%)", shown(controller.prompt))[1]
        encounter.go(head)


def test_aiming_after_aiming_for_a_limb(duel, store):
    (aim, _story) = offers_and_outcomes(duel.play("aim limb").encounter, store)
    assert aim[0] == aim[1]


@pytest.mark.parametrize("seed", range(3))
def test_in_random_fights(seed, store):
    encounter, random, pairs = opened("genesys", seed), Random(seed), []
    for _ in range(2000):
        if len(pairs) > 20:
            break
        with suppress(Refusal):
            encounter.do(random_line(encounter, random))
            if encounter.state.outcome:
                encounter.undo()
            if encounter.state.active:
                pairs += offers_and_outcomes(encounter, store)
    assert len(pairs) > 5
    assert [pair for pair in pairs if pair[0] != pair[1]] == []
