import pytest


@pytest.fixture
def burning(duel):
    duel.play("weapon Kit Bow qualities='Burn 3'", "attack Baron =saa", "spend Burn")
    return duel.turn("Baron")


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("check Coordination 2 =s", []),
        ("check Coordination 1 =s", []),
        ("check Coordination 2 =f", ["burning"]),
        ("check Coordination 0 =s", ["burning"]),
        ("check Athletics 3 =s", ["burning"]),
    ],
)
def test_burn_is_put_out_by_coordination(burning, line, conditions):
    assert burning.play(line).conditions("Baron") == conditions


@pytest.mark.parametrize(("difficulty", "conditions"), [(2, ["immobilized"]), (3, [])])
def test_a_pilot_escapes_a_tractor_beam_against_its_rating(duel, difficulty, conditions):
    duel.play("add vehicle Skiff silhouette=2 speed=3 hull=30", "board Baron Skiff pilot")
    duel.play("weapon Kit Bow qualities='Tractor 3'", "attack Skiff =s").turn("Baron")
    assert duel.play(f"check Piloting {difficulty} =s").conditions("Skiff") == conditions
