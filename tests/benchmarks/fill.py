"""Bring the log to a million rows, by copying a played campaign's characters into others."""

import django

ROWS = 1_000_000
CHARACTERS_EACH = 500

if __name__ == "__main__":
    django.setup()

    from django.db import connection, transaction

    from characters.models import Campaign, Character, RollLog

    model = Character.objects.exclude(scores=None).first()

    with transaction.atomic(), connection.cursor() as cursor:
        for _ in range(ROWS // (CHARACTERS_EACH * model.log_length) + 1):
            campaign = Campaign.objects.create(name="Filler", rules=model.rules)
            same = {
                name: getattr(model, name) for name in ("name", "rules", "log_length", "scores")
            }
            Character.objects.bulk_create(
                Character(campaign=campaign, **same) for _ in range(CHARACTERS_EACH)
            )
            cursor.execute(
                """
                INSERT INTO characters_rolllog (campaign_id, character_id, number, kind, data, at)
                SELECT c.campaign_id, c.id, l.number, l.kind, l.data, l.at
                FROM characters_character c, characters_rolllog l
                WHERE c.campaign_id = %s AND l.character_id = %s
                """,
                [campaign.pk, model.pk],
            )

    print(RollLog.objects.count())
