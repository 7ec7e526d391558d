import pytest

from rules.genesys.features.names import read_feature


@pytest.mark.parametrize(
    ("written", "key", "rank", "choices", "text"),
    [
        ("Parry 2", "parry", 2, (), ""),
        ("Durable (reduce critical results by 10)", "durable", 1, ("reduce critical results by 10",), ""),
        (
            "Durable 2 (takes 20 off any critical roll on them)",
            "durable",
            2,
            (),
            "takes 20 off any critical roll on them",
        ),
        ("Durable - takes 10 off", "durable", 1, (), "takes 10 off"),
        ("Dodge: suffer 2 strain", "dodge", 1, (), "suffer 2 strain"),
        ("Dodge. Suffer 2 strain", "dodge", 1, (), "Suffer 2 strain"),
        ("Adversary (2)", "adversary", 2, (), ""),
        ("Adversary: 3", "adversary", 3, (), ""),
        ("Adversary II", "adversary", 2, (), ""),
        ("Adversary2", "adversary", 2, (), ""),
        ("Adversary 2 upgrade attacks twice", "adversary", 2, (), "upgrade attacks twice"),
        ("Parry (Improved) 3", "improved parry", 3, (), ""),
        ("NOBODY’S FOOL 2", "nobodys fool", 2, (), ""),
        ("Knack for It (Stealth, Melee (Light))", "knack for it", 1, ("Stealth", "Melee (Light)"), ""),
        ("360-degree sight: sees 100 m", "360 degree sight", 1, (), "sees 100 m"),
    ],
)
def test_a_number_is_the_rank_only_straight_after_the_name(written, key, rank, choices, text):
    feature = read_feature(written)
    assert (feature.key, feature.rank, feature.choices, feature.text) == (key, rank, choices, text)
