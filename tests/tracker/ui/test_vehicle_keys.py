"""Vehicles and the Force from the screen."""

from rules.genesys.model import distances
from tests.table import Table
from tracker.store import examples


def chase():
    table = Table("genesys")
    table.encounter = examples.load("chase-demo")
    return table


async def test_a_round_of_a_dogfight(screen):
    async with screen(chase()) as app:
        assert "Petrel" in app.text and "pull away" in app.text
        await app.type(">mv", "Vfs", "<enter>")
        assert (
            app["Kites"].craft.outflown_by,
            distances.band(app["Petrel"], app["Kites"]),
            app.state.turn.maneuvers,
        ) == (
            "Petrel",
            4,
            1,
        )
        await app.type("n", "<enter>", "<", "a")
        assert "attack Petrel · Swivel gun" in app.text and "outflown by Petrel" in app.text


async def test_a_seat_has_only_what_it_allows(screen):
    async with screen(chase().turn("Bram")) as app:
        await app.type("m")
        assert "take the controls" in app.text and "evade" not in app.text and "cover" not in app.text
        await app.type("<escape>", "V")
        assert "copilot" in app.text and "outfly" not in app.text


async def test_a_critical_hit_is_repaired_from_its_card(screen):
    async with screen(chase().turn("Bram").play("crit Petrel =40")) as app:
        await app.type("3h1s", "<enter>")
        assert app["Petrel"].injuries == ()


async def test_a_vehicle_is_made_and_boarded(screen, fight):
    async with screen(fight.play("add pc Ann")) as app:
        await app.type("+Zcart", *["<down>"] * 4, "<enter>", "<tab>", "2 3 ", "<enter>", "1Vbp")
        assert (app["Zcart"].craft.pilot, app["Zcart"].craft.max_speed, app["Zcart"].side) == ("Ann", 3, "pc")


async def test_destiny_is_rolled_before_initiative_and_force_points_are_spent(screen, fight):
    fight.play("house setting=starwars", "add pc Ann talents='Force Rating 1'", "add rival Orc", "init Ann =sssss")
    async with screen(fight) as app:
        await app.type("ill", "<enter>", "g", "1cdisc", "<enter>", "e")
        assert "Destiny: players 2, GM 0" in app.text and "light 42%" in app.text
        await app.type("sn", "<enter>", "<enter>")
        assert (app["Ann"].strain, app.state.story_points) == (1, (1, 1))


async def test_the_maneuver_menu_has_every_maneuver_that_the_rules_allow_a_pilot(screen):
    async with screen(chase()) as app:
        for keys in ("mv", "m-1"):
            await app.type("m")
            allowed = [each for each in app.encounter.options("Ines") if each.offer.group == "maneuver"]
            shown = " | ".join(choice.label for choice in app.app.fight.prompt.choices)
            assert len(allowed) > 8 and [each.label for each in allowed if each.label not in shown] == []
            await app.type(keys[1:])
        assert app.state.turn.maneuvers == 2


async def test_a_feature_is_used_on_the_page_of_a_group_check(screen, duel):
    async with screen(duel.play('feature Kit "Expert Tracker"')) as app:
        await app.type("Gu", "k")
        assert "Kit:  e Expert Tracker" in app.text
        await app.type("e", "s", "<enter>")
        assert app.state.group[0].pool == "ggpp"
