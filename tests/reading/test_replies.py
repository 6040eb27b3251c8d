"""A dice bot's whole reply, as it is pasted into a field of several lines or a box of one."""

import pytest

from characters.reading.scores import in_order, read_results, read_scores
from characters.rules.dice import parse
from characters.rules.errors import RuleError
from characters.rules.house.abilities import USUAL

FACES = [(5, 5, 1, 4), (3, 2, 4, 1), (6, 3, 3, 2), (6, 6, 4, 4), (2, 5, 4, 2)]
FIVE = (14, 9, 12, 16, 11)


def reply(line, before="", after=""):
    lines = [
        line.format(*faces, faces=", ".join(map(str, faces)), result=result, n=n)
        for n, (faces, result) in enumerate(zip(FACES, FIVE, strict=True), start=1)
    ]

    return "\n".join([before, *lines, after])


PLAIN = "4d6kh3 ({faces}) = {result}"
MIRAS = reply(PLAIN, "@mira 🎲\nThrowing five times…", "Sum of all: 62")

REPLIES = [
    MIRAS,
    reply(
        PLAIN, "!rr 5 4d6kh3\nAvrae APP — Today at 8:15 PM\nRolling 5 iterations...", "62 total."
    ),
    reply(PLAIN, "<@80351110224678912> :game_die:", "62"),
    reply(PLAIN, "Rolling 4d6kh3 5 times", "In order: [16, 14, 12, 11, 9] = 62. Good luck!"),
    reply(PLAIN, "", "Your Strength will be low, so keep it in mind for level 2."),
    reply(
        "**Stat {n}:** 4d6kh3 (**{0}**, {1}, ~~{2}~~, {3}) = `{result}`", "", "-----\nTotal = 62"
    ),
    reply("{n}. " + PLAIN, "Here you go", "That makes 62."),
    reply("@mira 🎲\n**Result**: 4d6kh3 ({faces})\n**Total**: {result}"),
    reply(
        "[{faces}] Result: {result}", "[12:07 AM] BOT Dice Maiden: Mira Request: [5 4d6 k3] Rolls:"
    ),
    reply("Set {n}: Roll: `[{0}, {1}, {3}]` ~~[{2}]~~ = **{result}**", "🎲 Mira", "Total: 62"),
    reply("Mira (GM):rolling 4d6d1\n(\n{0}\n+\n{1}\n+\n{2}\n+\n{3}\n)\n={result}", "8:15PM"),
    reply("[12/26/2026, 8:15:0{n} PM] Mira\n{result}\n4d6kh3 = {result} = {result}\n------"),
    reply("Mira\n{n}m ago\n4d6kh3\n{result}"),
    reply("` {result} ` ⟵ [{faces}] 4d6d1", "@mira,"),
    reply("4W6 [{faces}] Ergebnis: {result}", "Mira würfelt fünfmal", "Summe: 62"),
    reply("{faces} = {result}", "Mira's five rolls!", "All told 62"),
]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", " "])
@pytest.mark.parametrize("text", REPLIES)
def test_the_rolls_are_taken_from_whatever_surrounds_them(text, line_break):
    text = text.replace("\n", line_break)

    assert read_scores(text).values == FIVE
    assert in_order(read_results(text, parse("4d6b3")), USUAL.names) == FIVE


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Rolled 4d6: 15, 14, 13", (15, 14, 13)),
        ("Str: 16 (3) Dex: 14 (2) Con: 8", (16, 14, 8)),
        ("[15, 14, 13] Total: 42", (15, 14, 13)),
        ("Str 4d6 (6, 5, 4, 1) = 15 Dex 14", (15, 14)),
        ("Mira: 2d6 (3, 4) + 6 = 13, 3d6 (1, 2, 6) * 5 = 45", (13, 45)),
        ("2d6+6 = 7 + 6 = 13", (13,)),
    ],
)
def test_scores_beside_dice_are_not_lost(text, scores):
    assert read_scores(text).values == scores


@pytest.mark.parametrize(
    ("after", "quoted"), [("4d6kh3 (6, 5, 2", "6, 5, 2"), ("and I had 13 10 before", "13 10")]
)
def test_numbers_that_may_be_more_scores_are_refused(after, quoted):
    with pytest.raises(RuleError, match=f"“{quoted}” stands among the rolls"):
        read_scores(reply(PLAIN, after=after))


@pytest.mark.parametrize(
    "text",
    [
        "Rolling! Dex: 3d6 (1, 2, 6) = 9 Str: 3d6 (6, 5, 4) = 15 Sum: 24",
        "Rolling! DX 3d6 (1, 2, 6) = 9 ST 3d6 (6, 5, 4) = 15",
        "Rolling! 3d6 (1, 2, 6) = 9 DX 3d6 (6, 5, 4) = 15 ST",
        "DX: Roll 3d6 (1, 2, 6) = 9 ST: Roll 3d6 (6, 5, 4) = 15",
        "Roll: [1, 2, 6] Result: 9 Reason: dexterity Roll: [6, 5, 4] Result: 15 Reason: strength",
    ],
)
def test_a_replys_labels_place_its_rolls(text):
    assert in_order(read_results(text, parse("3d6")), USUAL.names) == (15, 9)


def test_low_rolls_in_a_reply_are_not_taken_for_one_throws_faces():
    text = "3d6 (1, 2, 3) = 6 3d6 (1, 2, 2) = 5 3d6 (1, 2, 1) = 4"

    assert read_results(text, parse("3d6")).values == (6, 5, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("CN: 3d6 (6, 5, 4) = 15", "Strength next, and not “cn”"),
        ("3d6 (1, 2, 6) = 9 3d6 (1, 2, 5) = 8 17", "“17” could be another score, or the total"),
    ],
)
def test_a_short_reply_that_could_be_misplaced_is_refused(text, cause):
    with pytest.raises(RuleError, match=cause):
        in_order(read_results(text, parse("3d6")), USUAL.names)
