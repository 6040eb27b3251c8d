"""Discord, with real server processes."""

from ..processes import ABILGEN, Server, eventually
from ..stand_ins.discord import TOKEN, WEBHOOK, Discord


def posting_to(discord):
    prelude = f"from characters.discord import client; client.origin = {discord.origin!r}; "

    return (*ABILGEN[:2], prelude + ABILGEN[2])


def test_what_is_unsent_outlasts_a_restart_and_two_processes_send_it_once_in_order(installation):
    names = [f"Hero {number}" for number in range(8)]

    with Discord() as discord:
        discord.refusals += [(503, {}, {})] * 100

        with Server(installation, posting_to(discord)) as server:
            gm = server.visitor()
            link = gm.create()
            gm.follow("Settings")
            gm.press("Save the webhook", webhook=WEBHOOK)
            discord.is_answering.clear()

            # These finish while Discord is keeping the first request waiting.
            server.visitor().join(link, names[0])
            eventually(lambda: discord.received)

            for name in names[1:]:
                server.visitor().join(link, name).finish()

            discord.is_answering.set()
            eventually(lambda: "cannot be reached" in gm.get(gm.screen).text)

        discord.refusals.clear()
        discord.received.clear()

        with server, Server(installation, posting_to(discord)):
            gm.connection.close()
            eventually(lambda: len(discord.messages) == 8 and "cannot be" not in gm.reload().text)

    assert [request.body["content"].split("**")[1] for request in discord.received] == names
    assert TOKEN not in server.errors
