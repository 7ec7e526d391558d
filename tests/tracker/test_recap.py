import csv
import io
import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from rules.core.words import quote
from tests.table import Table
from tracker.views.recap import FORMATS

HOSTILE = ["<script>alert(1)</script>", "=1+1", "@SUM(A1)", "a|b *c* [d](e)", "<img src=x onerror=y>", "# 1. `x`"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def hostile():
    joins = (f"add pc {quote(name)}" for name in HOSTILE)
    return Table("genesys", HOSTILE[0]).play(*joins, "start", f"note {HOSTILE[4]}").encounter


@pytest.mark.parametrize("form", ["html", "md"])
def test_users_text_stays_text_in_a_page(hostile, form):
    text = FORMATS[form](hostile)
    page = Page(text if form == "html" else MarkdownIt().enable("table").render(text))
    assert not page.tags & {"script", "img", "a", "em", "code", "src", "href", "onerror", "ol"}
    assert set(HOSTILE) <= set(page.texts)


def test_users_text_is_never_a_formula(hostile):
    rows = list(csv.DictReader(io.StringIO(FORMATS["csv"](hostile).removeprefix("\ufeff"))))
    assert [row["who"].lstrip("'") for row in rows] == HOSTILE
    assert not any(row[key].startswith(tuple("=+-@")) for row in rows for key in ("who", "what", "result"))


def test_damage_dealt_and_taken_and_luck_follow_a_new_name(duel):
    duel.play("attack Baron =sss", "rename Kit Cat").turn("Cat").play("attack Baron =f")
    recap = json.loads(FORMATS["json"](duel.encounter))
    cat, expected = recap["tallies"]["Cat"], 2 * 5 / 8 + 2 * (3 * 5 / 8 - 2 * 4 / 8)
    assert (cat["dealt"], recap["tallies"]["Baron"]["taken"], cat["rolls"], cat["rolled"]) == (8, 8, 3, 4)
    assert (cat["expected"], cat["luck"]) == pytest.approx((expected, 4 - expected))
    assert recap["damage_by_round"]["Baron"] == {"0": 0, "1": 8, "2": 8}


def test_a_death_that_a_kevlar_save_took_back_is_no_turning_point():
    fight = Table("specops").play("add soldier Fox", "add soldier Guard side=enemy life=3", "start", "turn Fox")
    assert "Guard dies" in FORMATS["md"](fight.play("force attack Guard =3").encounter)
    assert "Guard dies" not in FORMATS["md"](fight.play("kevlar Guard =2").encounter).partition("Turning points")[2]


def turning_points(table):
    section = FORMATS["md"](table.encounter).partition("## Turning points")[2].partition("##")[0]
    return [line.removeprefix("- ") for line in section.strip().splitlines()]


def test_a_recap_tells_the_bleeding_and_the_rescue_and_no_best_or_worst_roll():
    fight = Table("specops").play("add soldier Fox", "add support Wren", "add soldier Guard side=enemy", "start")
    fight.play("force turn Guard", "force attack Fox =3", "force next", "force turn Wren", "force stabilize Fox")
    told = turning_points(fight)
    assert (
        len(told) == 2 and "Guard's primary hits Fox. Fox is bleeding" in told[0] and "Wren stabilizes Fox" in told[1]
    )
    assert "Worst" not in FORMATS["md"](fight.encounter)


def test_a_recap_tells_the_check_that_got_the_party_away(duel):
    duel.play("check Athletics 2 =shh", "end escaped")
    assert turning_points(duel) == ["Round 1: Kit's Athletics succeeds."]


def test_a_recap_tells_what_a_hit_came_to_after_its_kevlar_save():
    fight = Table("specops").play("add soldier Fox", "add soldier G side=enemy", "add soldier H side=enemy life=2")
    fight.play("start", "force turn Fox", "force attack G =3", "kevlar G =1", "force attack H =3", "kevlar H =1")
    assert turning_points(fight) == ["Round 1: Fox's primary hits H. H is out."]
