from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from benchmarks.oracle import icepool_outcomes
from rules import Refusal
from rules.core.plain import roll_plain
from rules.genesys.combat.attack import Attack
from rules.genesys.combat.attack_preview import chances
from rules.genesys.dice.faces import FACES, cancel, throw
from rules.genesys.dice.notation import read_pool
from rules.genesys.dice.odds import distribution, odds, ways
from rules.genesys.dice.pools import Part, assemble, skill_dice


def test_triumph_and_despair_keep_their_success_and_failure_and_never_cancel():
    assert cancel("ttdfah") == (0, 0, 2, 1)


@pytest.mark.parametrize(
    ("changes", "pool"),
    [
        ("+gg ^g", "yg"),
        ("+y ^g", "yg"),
        ("+y ^gg", "yy"),
        ("+pp ^ppp", "rrp"),
        ("+g ~g", "g"),
        ("-y +g ^g", ""),
        ("+pp <p ^p", "r"),
    ],
)
def test_dice_are_added_then_upgraded_then_downgraded_then_removed(changes, pool):
    assert assemble([Part(changes, "")])[0] == pool


@pytest.mark.parametrize(("rank", "characteristic", "pool"), [(2, 3, "yyg"), (3, 2, "yyg"), (0, 2, "gg")])
def test_the_larger_of_rank_and_characteristic_is_upgraded_by_the_smaller(rank, characteristic, pool):
    assert skill_dice(rank, characteristic) == pool


@pytest.mark.parametrize(
    "text", ["yggpp", "ppgyg", "1y 2g 2p", "1 proficiency, 2 ability 2 difficulty", "PAADD", "YGGPP"]
)
def test_a_pool_can_be_written_in_several_ways(text):
    assert read_pool(text) == "yggpp"


@pytest.mark.parametrize(
    ("text", "why"), [("pad", "two ways"), ("2 abilty", "ability?"), ("41g", "at most 40"), ("!", "not a pool")]
)
def test_a_mistyped_pool_is_explained(text, why):
    with pytest.raises(Refusal, match=why):
        read_pool(text)


def test_every_face_of_a_die_comes_up_about_as_often():
    random = Random(1)
    seen = Counter(throw("g", random) for _ in range(8000))
    assert all(abs(seen[face] - 1000 * count) < 150 for face, count in Counter(FACES["g"]).items())


def test_plain_dice_show_their_sum():
    terms, total = roll_plain("2d10+3", Random(1)).split(" = ")
    assert sum(map(int, terms.split(" + "))) == int(total)


@pytest.mark.parametrize(("pool", "chance"), [("ggpp", 0.435059), ("yygbppk", 0.684546), ("yyyggbbrrppkk", 0.629445)])
def test_the_known_chances_of_success(pool, chance):
    assert float(odds(pool).success) == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize("seed", range(15))
def test_the_joint_odds_are_exactly_those_of_icepool(seed):
    random = Random(seed)
    pool = read_pool("".join(random.choices("ygbrpk", k=random.randint(1, 7))))
    assert {tuple(result): Fraction(n, ways(pool)) for result, n in distribution(pool).items()} == icepool_outcomes(
        pool
    )


def test_the_chances_of_an_attack_are_those_of_playing_every_result(duel):
    duel.play("edit Baron wounds=6 soak=8")
    attack = Attack(who="Kit", target="Baron")
    found, played = chances(duel.state, attack, attack.plan(duel.state)), Counter()
    for result, count in distribution("gggpp").items():
        typed = "s" * result.success + "f" * -result.success + "a" * result.advantage + "h" * -result.advantage
        duel.play(f"attack Baron ={typed or '-'}")
        share = count / ways("gggpp")
        played["hit"] += share * bool(duel.state.roll.hits)
        played["damage"] += share * duel["Baron"].wounds
        played["takes_out"] += share * (duel["Baron"].state == "out")
        played["critical"] += share * (duel.encounter.why_not("spend crit") is None)
        duel.encounter.undo()
    assert {key: getattr(found, key) for key in played} == pytest.approx(dict(played))
