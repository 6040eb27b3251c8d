"""A second message in the channel looks like a second roll, so each must explain itself."""

import socket

import pytest

from characters.discord import client
from characters.models import Character, Message

from ..stand_ins.discord import ANOTHER_WEBHOOK, TOKEN, WEBHOOK
from .posting import connect, deliver, let_time_pass


def explained(discord):
    """For each message in the channel, whether it says that it may be a repeat."""
    return ["not a second roll" in text for text in discord.messages.values()]


@pytest.fixture
def posted(link, player, discord):
    player.join(link)
    deliver()


def test_a_post_whose_answer_was_lost_is_explained_through_every_edit(link, player, discord):
    discord.answers_to_lose = 1
    player.join(link)
    deliver()
    let_time_pass()
    deliver()

    assert explained(discord) == [False, True]

    player.finish()
    deliver()

    assert explained(discord) == [False, True]
    assert "finished" in discord.messages["2"]


def test_an_edit_whose_answer_was_lost_is_no_repeat(player, discord, posted):
    discord.answers_to_lose = 1
    player.finish()
    deliver()
    let_time_pass()
    deliver()

    assert explained(discord) == [False]


def test_a_refused_connection_is_no_repeat(link, player, discord, monkeypatch):
    player.join(link)

    with socket.socket() as not_listening, monkeypatch.context() as patch:
        not_listening.bind(("127.0.0.1", 0))
        patch.setattr(client, "origin", f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        deliver()

    let_time_pass()
    deliver()

    assert explained(discord) == [False]


@pytest.mark.parametrize(("status", "may_repeat"), [(403, False), (429, False), (504, True)])
def test_only_a_fault_at_discord_may_hide_a_post(link, player, discord, status, may_repeat):
    discord.refusals.append((status, {"retry_after": 5}, {}))
    player.join(link)
    deliver()
    let_time_pass()
    deliver()

    assert explained(discord) == [may_repeat]


def test_a_webhook_that_is_removed_and_pasted_again_edits_its_messages(gm, player, discord, posted):
    gm.press("Remove it")
    player.finish()
    deliver()

    assert len(discord.received) == 1
    assert TOKEN not in str(Message.objects.values())

    connect(gm, WEBHOOK.replace("discord.com/api", "ptb.discord.com/api/v10"))
    deliver()

    assert explained(discord) == [False]
    assert "finished" in discord.messages["1"]


def test_another_webhook_may_lead_to_the_same_channel(gm, player, discord, posted):
    connect(gm, ANOTHER_WEBHOOK)
    deliver()

    assert explained(discord) == [False, True]

    player.finish()
    connect(gm, WEBHOOK)
    deliver()

    assert len(discord.messages) == 2
    assert "finished" in discord.messages["1"]


def test_a_message_that_was_deleted_is_posted_again_as_the_only_one(player, discord, posted):
    discord.messages.clear()
    player.finish()
    deliver()

    assert explained(discord) == [False]
    assert "finished" in discord.messages["3"]


def test_an_archived_thread_gets_a_new_message(gm, player, discord, posted):
    discord.is_archived = True
    player.finish()
    deliver()

    assert explained(discord) == [False, True]
    assert "finished" in discord.messages["3"]
    assert "refused" not in gm.get(gm.screen).text


def test_a_locked_thread_is_tried_once_and_the_gm_is_told(gm, player, discord, posted):
    discord.is_archived = discord.is_locked = True
    player.finish()
    deliver()

    assert [request.method for request in discord.received] == ["POST", "PATCH", "POST"]
    assert "locked thread" in gm.get(gm.screen).text


def test_pasting_the_webhook_again_mends_a_message_that_is_ahead_of_a_backup(gm, discord, posted):
    as_backed_up = discord.messages["1"]
    discord.messages["1"] += "\n> Something that happened after the backup."
    connect(gm, WEBHOOK)
    deliver()

    assert discord.messages == {"1": as_backed_up}


def test_those_who_retired_before_the_webhook_came_stay_unposted(gm, link, player, discord):
    player.join(link)
    Character.objects.update(standing="retired")

    for _ in range(2):
        connect(gm, ANOTHER_WEBHOOK)
        deliver()

    assert not discord.received
