def test_a_minion_falls_only_when_wounds_exceed_its_threshold(fight):
    fight.play("add minion Bandits count=3 wounds=5")
    assert [fight.play(f"wounds Bandits +{n}")["Bandits"].members for n in (5, 1, 4, 1, 5)] == [3, 2, 2, 1, 0]
    assert fight["Bandits"].state == "out"


def test_a_minion_groups_rank_is_its_size_less_one_in_listed_skills_only(fight):
    fight.play("add minion Mob count=9 skills=Melee")
    assert (fight.pool("check Melee 0 by=Mob"), fight.pool("check Cool 0 by=Mob")) == ("yyggg", "gg")


def test_minions_and_rivals_take_strain_as_wounds(fight):
    fight.play("add minion Mob", "add rival Thug", "strain Mob and Thug +2")
    assert [(fight[name].wounds, fight[name].strain) for name in ("Mob", "Thug")] == [(2, 0), (2, 0)]


def test_minions_cannot_choose_to_suffer_strain(fight):
    fight.play("add minion Mob", "start", "turn Mob", "aim").refuses("aim", "minions cannot")


def test_a_critical_fells_one_minion_with_no_roll(fight):
    fight.play("add minion Mob count=3 wounds=5", "crit Mob")
    assert (fight["Mob"].wounds, fight["Mob"].members, fight["Mob"].injuries) == (6, 2, ())


def test_a_split_group_keeps_its_wounded_member(fight):
    fight.play("add minion Mob count=5 wounds=5", "wounds Mob +7", "split Mob 2 as Flank")
    assert [(fight[name].members, fight[name].wounds) for name in ("Mob", "Flank")] == [(2, 7), (2, 0)]


def test_a_rival_over_the_threshold_is_defeated_with_no_critical(fight):
    fight.play("add rival Thug", "wounds Thug +11")
    assert (fight["Thug"].state, fight["Thug"].owed) == ("out", ())


def test_a_pc_is_owed_one_critical_on_crossing_and_tracks_twice_the_threshold(fight):
    fight.play("add pc Ann", "wounds Ann +11", "wounds Ann +50")
    assert (fight["Ann"].state, len(fight["Ann"].owed), fight["Ann"].wounds) == ("out", 1, 20)
    assert fight.play("wounds Ann -10")["Ann"].state == "up"


def test_strain_must_exceed_its_threshold(fight):
    assert fight.play("add pc Ann", "strain Ann +10")["Ann"].state == "up"
    assert fight.play("strain Ann +1")["Ann"].state == "out"


def test_painkillers_heal_less_each_time_until_a_nights_rest(fight):
    fight.play("add pc Ann wounds=30", "wounds Ann +25", "strain Ann +4")
    assert [fight.play("painkiller Ann")["Ann"].wounds for _ in range(6)] == [20, 16, 13, 11, 10, 10]
    assert (fight.play("rest", "painkiller Ann")["Ann"].wounds, fight["Ann"].strain) == (4, 0)


def test_medicine_is_harder_the_worse_the_wounds_and_works_once(fight):
    fight.play("add pc Ann", "add pc Doc", "strain Ann +3")
    assert [fight.play(f"wounds Ann +{n}").pool("medicine Ann by=Doc") for n in (5, 5, 1)] == ["ggp", "ggpp", "ggppp"]
    assert fight.pool("medicine Ann nokit") == "ggpppppp"
    fight.play("medicine Ann by=Doc =ssa").refuses("medicine Ann by=Doc", "already been treated")
    assert (fight["Ann"].wounds, fight["Ann"].strain) == (9, 2)


def test_strain_is_recovered_once_after_the_fight(duel):
    duel.play("strain Kit +5").refuses("recover Kit", "after the encounter")
    assert duel.play("end", "recover Kit =ss")["Kit"].strain == 3
    duel.refuses("recover Kit", "no more strain")


def test_a_painkiller_is_given_to_someone_engaged_or_whose_range_was_never_stated(duel):
    duel.play("add pc Bo", "wounds Bo +6")
    assert duel.play("painkiller Bo")["Bo"].wounds == 1
    duel.play("range Kit Bo extreme").refuses("painkiller Bo", "Bo is at extreme range")
    assert duel.play("range Kit Bo engaged", "painkiller Bo")["Bo"].wounds == 0


def test_neither_the_dead_nor_those_who_have_not_arrived_are_healed(duel):
    duel.play("add pc Bo", "wounds Bo +6", "hide Bo waiting")
    duel.refuses("medicine Bo", "Bo is waiting").refuses("painkiller Bo", "Bo is waiting")
    duel.play("reveal Bo", "crit Bo +60 =95")
    duel.refuses("medicine Bo", "Bo is dead").refuses("painkiller Bo", "Bo is dead")
    assert duel["Bo"].wounds == 6
