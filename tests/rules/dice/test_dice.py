import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.rules.dice import (
    AmbiguousDice,
    check_throw,
    describe,
    in_words,
    mean,
    notation,
    parse,
    throw,
    typed_throw,
    weights,
)
from characters.rules.errors import RuleError

from ..table import Script

D6 = [1, 2, 3, 4, 5, 6]
D4 = [1, 2, 3, 4]
ONES_ONCE = [second if first == 1 else first for first in D6 for second in D6]


def best_three(faces):
    return sum(sorted(faces)[1:])


# Spellings; each die as a list of equally likely values; how they add up; the published mean.
MEANINGS = [
    ("3d6| 3 D 6 |three d6|/r 3d6|[[3d6]]|３ｄ６", [D6] * 3, sum, 10.5),
    ("1d20|d20|1 d 2 0|/gmroll d20", [range(1, 21)], sum, 10.5),
    ("2d6+6|6+2d6|2d6 plus 6|2d6+7−1", [D6, D6, [6]], sum, 13),
    ("2d4+1d6+4", [D4, D4, D6, [4]], sum, 12.5),
    ("3d6-1d4+2", [D6, D6, D6, [-1, -2, -3, -4], [2]], sum, 10),
    (
        "4d6b3|4d6k3|4d6kh3|4d6d1|4d6dl|4d6dl1|4d6pl1|4d6-L|4d6–L|4d6 drop lowest|best 3 of 4d6"
        "|4d6, drop the lowest die|4d6 (drop lowest)|Roll 4d6 and keep the three highest"
        "|roll four six-sided dice and drop the lowest"
        "|4d6 keep 3|4d6 drop 1|highest three of 4d6|4d6 minus the lowest|4d6-1L",
        [D6] * 4,
        best_three,
        15869 / 1296,
    ),
    (
        "4d6w3|4d6kl3|4d6dh1|4d6 drop highest|worst 3 of 4d6",
        [D6] * 4,
        lambda faces: sum(sorted(faces)[:3]),
        8.7554,
    ),
    (
        "4d6ro1kh3|4d6kh3ro1|4d6dlro1|4d6 reroll ones once, drop lowest",
        [ONES_ONCE] * 4,
        best_three,
        13.2672,
    ),
    (
        "4d6rr1kh3|4d6ir1k3|4d6 drop lowest, reroll 1's until gone",
        [D6[1:]] * 4,
        best_three,
        13.4336,
    ),
    (
        "4d6rr<3kh3|4d6rr<=2kh3|4d6ir2k3|4d6 reroll 1s and 2s until gone, keep best 3",
        [D6[2:]] * 4,
        best_three,
        14.6172,
    ),
    (
        "4d6min2kh3|4d6mi2kh3|4d6kh3min2|4d6 count 1s as 2, drop lowest",
        [[2, 2, 3, 4, 5, 6]] * 4,
        best_three,
        12.3935,
    ),
    (
        "5d6dl1dh1|5d6 drop highest and lowest",
        [D6] * 5,
        lambda faces: sum(sorted(faces)[1:4]),
        10.5,
    ),
]


def brute_force(dice, add_up):
    totals = Counter()

    for throw_ in product(*(Counter(die).items() for die in dice)):
        weight = 1
        for _, count in throw_:
            weight *= count
        totals[add_up([face for face, _ in throw_])] += weight

    return chances(totals)


def chances(by_result):
    whole = sum(by_result.values())

    return {result: Fraction(weight, whole) for result, weight in by_result.items()}


@pytest.mark.parametrize(("spellings", "dice", "add_up", "average"), MEANINGS)
def test_every_spelling_has_the_odds_of_its_meaning(spellings, dice, add_up, average):
    expected = brute_force(dice, add_up)

    for spelling in spellings.split("|"):
        assert chances(weights(parse(spelling))) == expected, spelling
        assert float(mean(parse(spelling))) == pytest.approx(average, abs=5e-5)


@pytest.mark.parametrize(
    ("symbols", "words"),
    [
        ("3d6", "3d6"),
        ("2d6+6", "2d6+6"),
        ("4d6b3", "4d6, drop the lowest"),
        ("5d6b3", "5d6, keep the best three"),
        ("5d6w3", "5d6, drop the highest two"),
        ("4d6ro1b3", "4d6, reroll 1s once, drop the lowest"),
        ("5d6dl1dh1-2", "5d6, drop the lowest, drop the highest, subtract 2"),
        ("3d6b2+6", "3d6, drop the lowest, add 6"),
        ("20-4d6b3", "-4d6, drop the lowest, add 20"),
        ("2d10min6", "2d10, count 1s to 5s as 6"),
        ("3d6ro1rr2", "3d6, reroll 1s once, then reroll 2s until none is left"),
        ("3d6 floor 8", "3d6, count a lower total as 8"),
        ("2d4+1d6 redo<6", "2d4+1d6, start again if the total is below 6"),
        ("3d6b2+1d4", "3d6b2+1d4"),
    ],
)
def test_dice_are_named_as_a_gm_says_them_and_can_be_typed_so(symbols, words):
    assert in_words(parse(symbols)) == words
    assert parse(words) == parse(symbols)


def test_dice_are_read_back_in_plain_words():
    assert describe(parse("4d6rr1kh3")) == (
        "Roll four d6, reroll 1s until none is left, keep the best three: 6 to 18, average 13.4"
    )


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("4d6r1k3", ["4d6rr1b3", "4d6ro1b3"]),
        ("4d6r<=2", ["4d6rr<=2", "4d6ro<=2"]),
        ("4d6 r2", ["4d6rr2", "4d6ro2", "4d6ro<=2"]),
        ("4d6r1r2", ["4d6rr<=2", "4d6ro<=2"]),
        ("4d6 reroll 1s, drop lowest", ["4d6rr1b3", "4d6ro1b3"]),
        ("4d6ro<2", ["4d6ro<=2", "4d6ro1"]),
        ("4d6L1", ["4d6w1", "4d6b3"]),
        ("4d6H3", ["4d6b3", "4d6w1"]),
    ],
)
def test_an_ambiguous_spelling_offers_both_meanings(text, meanings):
    with pytest.raises(AmbiguousDice) as refusal:
        parse(text)

    assert [notation(dice) for dice in refusal.value.meanings] == meanings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4d6rr<=6", "every face"),
        ("4d6k0", "keeps none"),
        ("4d6d4", "keeps none"),
        ("4d6k5", "keeps 5 dice, but rolls only 4"),
        ("4d6k3d1", "twice"),
        ("3d6!", "Exploding"),
        ("3d6e6", "Exploding"),
        ("21d4", "the most is 20"),
        ("1d101", "1 to 100 sides"),
        ("1d6" + "+0" * 49, "100 characters"),
        ("1d6-1", "between 1 and 100"),
        ("2d100", "between 1 and 100"),
        ("3d6*5+1", "Only the whole total"),
        ("3d6/2", "cannot be divided"),
        ("3d6*0", "multiplied by 1 or more"),
        ("3d6*7", "give 21 to 126"),
        ("2d6 x6", "for one score only"),
        ("3d6 floor 8 x5", "but not both"),
        ("4d6ro7", "no 7"),
        ("4d6 banana", "“banana” is not understood"),
        ("4d6 count 2s as 3", "not understood"),
        ("2d4+2d6 drop lowest", "several kinds"),
        ("6 4d6k3", "one score only"),
        ("/roll 6 4d6 k3", "one score only"),
        ("4d6 drop lowest six times", "one score only"),
        ("1d8 2", "only a space between"),
        ("3d6 in order", "its own setting"),
        ("4d6 drop lowest unless Tuesday", "“unless Tuesday” is not understood"),
        ("12", "no dice"),
        (" ", "Type some dice"),
    ],
)
def test_unusable_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        parse(text)


def test_a_throw_keeps_its_rerolled_and_dropped_dice():
    thrown = throw(parse("4d6ro1b3+1"), Script(1, 1, 5, 1, 6, 3))

    assert thrown.result == 15
    assert [(die.rerolled, die.face, die.kept) for die in thrown.dice] == [
        ((1,), 1, False),
        ((), 5, True),
        ((1,), 6, True),
        ((), 3, True),
    ]


def test_a_die_stuck_on_a_rerolled_face_still_ends():
    assert throw(parse("1d6rr1"), Script(then=1)).result in range(2, 7)


def test_a_typed_result_must_be_one_that_the_dice_can_give():
    with pytest.raises(RuleError, match=r"cannot give 19\. They give 3 to 18"):
        typed_throw(parse("3d6"), 19)

    with pytest.raises(RuleError, match="cannot give a 3"):
        typed_throw(parse("1d6rr3"), 3)


PIECES = (
    "4 1 2 20 0 99 d d6 k kh dl r rr ro ir mi < > = + - , .. "
    "L H ( ) % ! § drop lowest ² # [ ] floor redo< min ."
)
almost_dice = st.lists(st.sampled_from(PIECES.split()), max_size=10).map("".join)


@settings(max_examples=600)
@given(st.text(max_size=120) | almost_dice | almost_dice.map("4d6{}".format))
def test_any_text_gives_dice_or_a_message(text):
    try:
        dice = parse(text)
    except RuleError as refusal:
        answer = str(refusal)
        assert answer.endswith(".")
    else:
        answer = describe(dice)
        assert 1 <= min(weights(dice)) <= max(weights(dice)) <= 100

    assert re.fullmatch(r"Roll .*: \d+ to \d+, average [\d.]+|.{15,}\.", answer, re.DOTALL)


pools = st.builds(
    "{}{}d{}{}{}{}".format,
    st.sampled_from("+++-"),
    st.integers(1, 5),
    st.sampled_from([2, 4, 6, 8, 12]),
    st.sampled_from(["", "ro1", "rr1", "rr<=2", "ro1ro3", "rr>=4", "ro2"]),
    st.sampled_from(["", "min2", "mi3"]),
    st.sampled_from(["", "k1", "kh2", "kl2", "dl", "dh1", "dl1dh1"]),
)


@settings(max_examples=300)
@given(st.lists(pools, min_size=1, max_size=2), st.integers(-2, 20), st.integers())
def test_dice_print_parse_and_throw_consistently(parts, constant, seed):
    dice = parse("3d6")

    with suppress(RuleError):
        dice = parse(f"{''.join(parts)}{constant:+}")

    thrown = throw(dice, Random(seed))
    check_throw(dice, thrown)

    assert parse(notation(dice)) == parse(in_words(dice)) == dice
    assert thrown.result in weights(dice)
    assert (min(weights(dice)), max(weights(dice))) == (dice.lowest, dice.highest)
