"""Slips that are easily made in ordinary play do no harm."""

from rules.genesys.vehicles.options import seats
from tests.table import Table
from tracker.fight import branches


def test_an_amended_hit_takes_the_critical_that_it_made_owed_with_it(duel):
    duel.play("wounds Baron +39", "attack Baron =s", "crit Baron =50", "crit Kit =50")
    amendment = branches.amend(duel.encounter, duel.encounter.step - 2, "attack Baron =f")
    assert len(amendment.broken) == 1 and "no longer owed" in str(amendment.broken)


async def test_an_attack_does_not_begin_at_a_selected_ally(screen, duel):
    async with screen(duel.play("add pc Bo")) as app:
        await app.type("3a")
        assert "Kit attacks Baron" in app.text
        await app.type("x3=")
        assert "Kit attacks Bo" in app.text and "an ally" in app.text and "auto-fire" not in app.text


async def test_a_slot_goes_to_the_tenth_card_by_its_number(screen):
    table = Table("genesys").play("add pc Ann", *(f"add rival R{n}" for n in range(8)), "add pc Zoe", "init Ann =9s")
    async with screen(table.play("start")) as app:
        await app.type("10")
        assert app.state.active == "Zoe"
        await app.type("u1", "<enter>")
        assert app.state.active == "Ann"


def crewed(fight):
    fight.play(
        "add pc Kessa", "add pc Torv", "add vehicle Hauler speed=3", "add vehicle Hunter speed=3", "add rival Ace"
    )
    return fight.play("board Kessa Hauler pilot", "board Ace Hunter pilot")


def test_before_the_fight_an_empty_vehicle_comes_to_its_pilot_and_the_next_aboard_is_crew(fight):
    assert crewed(fight).json("Hauler")["ranges"]["Torv"] == "short"
    (boarding,) = seats(fight.state, fight["Torv"])
    assert [choice.values[0].value for choice in boarding.choices] == ["Hauler", "crew"]
    assert "Torv takes the controls of Hauler from Kessa" in fight.play("board Torv Hauler pilot").log


def test_a_fight_ends_as_an_escape_once_the_whole_party_has_got_away(fight):
    crewed(fight).play("board Torv Hauler", "range Hauler Hunter extreme", "start")
    assert fight.play("end").state.outcome == "ended"
    fight.encounter.undo()
    assert fight.play("chase Hauler Hunter =s/f", "end").state.outcome == "escaped"
