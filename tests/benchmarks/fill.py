"""Store campaigns for a benchmark, and print their links as JSON.

The arguments are how many campaigns, and then `COUNTxLENGTH` for each kind of character in them.
A length of 0 is an ordinary finished character, and 1 is one that has only begun.
"""

import json
import sys

import django

if __name__ == "__main__":
    django.setup()

    from characters.actions import campaigns
    from characters.models import Character, RollLog

    from ..campaigns import copies, lengthen
    from ..visitor import Visitor

    def played(length):
        player = Visitor(HTTP_HOST="localhost")
        player.join(Visitor(HTTP_HOST="localhost").create())

        if length != 1:
            player.finish()

        character = Character.objects.last()

        return lengthen(character, length) if length > 1 else character

    kinds = [tuple(map(int, kind.split("x"))) for kind in sys.argv[2:]]
    models = [(played(length), count) for count, length in kinds]
    made = []

    for _ in range(int(sys.argv[1])):
        campaign = campaigns.create("Filler", models[0][0].rules)
        party = [each for model, count in models for each in copies(model, campaign, count)]
        made.append({"gm": campaign.gm_path, "players": [c.get_absolute_url() for c in party]})

    print(json.dumps({"campaigns": made, "rows": RollLog.objects.count()}))
