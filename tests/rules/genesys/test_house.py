import pytest

from rules.genesys.model.setting import STANDARD
from tracker.data_folder import StoreLookup


def table(*spans):
    rows = (
        f'[[criticals]]\nname = "Row {low}"\nlow = {low}\n' + f"high = {high}\n" * bool(high) for low, high in spans
    )
    return "".join(rows)


@pytest.fixture
def house(duel, store, tmp_path):
    def written(text):
        (tmp_path / "house.toml").write_text(text)
        duel.encounter.lookup = StoreLookup(store, duel.encounter.game, tmp_path)
        return duel

    return written


def test_the_books_reading_of_shooting_while_engaged(duel):
    duel.play("house engaged_ranged=book", "range Kit Baron engaged")
    assert duel.pool("attack Baron with Bow") == "gggppp"
    assert duel.play("weapon Kit Bow hands=1").pool("attack Baron with Bow") == "gggpp"


def test_a_guarded_stance_may_count_against_shots(duel):
    assert duel.play("condition Baron guarded").pool("attack Baron") == "gggpp"
    assert duel.play("house guarded_vs_ranged=true").pool("attack Baron") == "gggppk"


def test_a_skill_of_ones_own(duel):
    assert duel.play("house skill=Sailing:agility").pool("check Sailing 0") == "ggg"


def test_a_critical_table_from_a_file(house):
    duel = house(table((1, 50)) + '[[criticals]]\nlow = 51\nlike = "Bowled Over"\n').play("house house.toml")
    assert duel.play("crit Baron =50", "crit Kit =99")["Baron"].injuries[0].name == "Row 1"
    assert duel.conditions("Kit") == ["prone"]


@pytest.mark.parametrize(
    ("spans", "why"),
    [
        (((1, 40), (42, 0)), "gap between Row 1 (1-40) and Row 42 (42+)"),
        (((1, 40), (40, 0)), "Row 1 (1-40) and Row 40 (40+) overlap"),
        (((1, 40),), "gap after Row 1"),
    ],
)
def test_a_table_with_a_gap_or_an_overlap_is_refused_by_its_rows(house, spans, why):
    house(table(*spans)).refuses("house house.toml", why)


def test_the_reference_is_made_from_the_tables_that_the_fight_uses(house):
    duel = house(table((1, 0))).play("house house.toml")
    pages = {page.title: dict(page.rows) for page in duel.encounter.game.reference(duel.state)}
    assert list(pages["Critical injuries"]) == ["1+ Row 1"]
    assert len(pages["Weapon qualities"]) == len(STANDARD.qualities)
    spends = {word for title, rows in pages.items() if title.startswith(("Advantage", "Threat")) for word in rows}
    assert spends == set(STANDARD.spends)
