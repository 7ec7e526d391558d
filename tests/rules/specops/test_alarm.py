from tests.table import Table


def camp(*lines):
    return Table("specops").play(
        'map "......#,,/......#,,/......#,,"',
        "add heavy Fox side=squad at=A1 life=40",
        "add soldier Near side=enemy at=E1 unaware=yes",
        "add soldier Witness side=enemy at=E3 unaware=yes",
        "add soldier Cook side=enemy at=I2 unaware=yes",
        "start",
        "turn Fox",
        *lines,
    )


def unaware(fight):
    return [name for name, who in fight.state.combatants.items() if who.effect("unaware")]


def test_a_witness_wakes_as_their_phase_begins_and_no_sooner():
    fight = camp("attack Near =0")
    assert unaware(fight) == ["Witness", "Cook"]
    assert unaware(fight.play("next", "auto")) == ["Cook"]
    fight.encounter.undo()
    assert unaware(fight) == ["Witness", "Cook"]


def test_a_blast_and_a_fallen_friend_raise_it_and_a_dud_does_not():
    assert unaware(camp("throw frag C3 =1", "next", "auto")) == ["Cook"]
    assert unaware(camp("damage Near 9", "next", "auto"))[-1:] == ["Cook"]
    assert "Witness" not in unaware(camp("damage Near 9", "next", "auto"))
    assert unaware(camp("throw frag C3 =0", "next", "auto")) == ["Near", "Witness", "Cook"]


def test_a_side_with_nobody_awake_is_passed_over_and_the_log_says_so():
    fight = camp("next", "turn Fox")
    assert fight.state.round == 2 and "passed over: Near, Witness and Cook" in fight.log


def test_wake_takes_names_or_all_and_what_was_seen_is_forgotten():
    fight = camp("attack Near =0", "wake Witness", "unaware Witness", "next", "auto")
    assert unaware(fight) == ["Witness", "Cook"]
    assert unaware(fight.play("wake all")) == []
    fight.refuses("wake all", "Nobody is unaware")
