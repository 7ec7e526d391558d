from tests.table import Table


def test_a_star_can_be_added_to_a_shot_after_another_soldiers_check_or_save():
    fight = Table("specops").play("add soldier Fox", "add soldier Wren", "add soldier Guard side=enemy life=9", "start")
    fight.play("turn Fox", "attack Guard =2", "check wisdom by=Wren =1", "kevlar Guard =1")
    assert fight["Guard"].life == 8
    fight.play("pp star by=Fox", "pp star by=Wren")
    assert (fight["Guard"].life, fight["Fox"].pp, fight["Wren"].pp) == (7, 1, 1)
