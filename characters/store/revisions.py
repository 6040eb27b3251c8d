"""What a page has `seen`: a word that changes with anything that the page shows.

Each takes one query, whatever the size of the campaign, and an unchanged poll costs nothing else.
"""

from hashlib import sha256

from ..hosting.reach import tunnel
from ..models import Campaign, Character, Webhook
from .log_table import CHARACTERS, LOG, fetch

_CAMPAIGNS = Campaign._meta.db_table

# With the GM's link among these, a poll that is up to date needs no other check of its access.
_SHOWN = ("gm_secret", "log_length")

# A sum, and not the highest id, because PostgreSQL may commit a lower id later.
_NEWS = (
    f"(SELECT sum(id) FROM (SELECT id FROM {LOG} WHERE campaign_id = c.id "
    "ORDER BY id DESC LIMIT 100) AS latest), "
    f"(SELECT fault || test FROM {Webhook._meta.db_table} WHERE campaign_id = c.id)"
)


def of_campaign(campaign: Campaign) -> str:
    """For a campaign as it was read, and its characters as they are now or later."""
    found = fetch(f"SELECT {_NEWS} FROM {_CAMPAIGNS} c WHERE id = %s", [campaign.pk])

    return _word([(*row, *(getattr(campaign, name) for name in _SHOWN)) for row in found])


def of_slug(slug: str) -> list[str]:
    query = f"SELECT {_NEWS}, {', '.join(_SHOWN)} FROM {_CAMPAIGNS} c WHERE slug = %s"

    return [_word([row]) for row in fetch(query, [slug])]


def of_character(character: Character, *, with_campaign: bool = False) -> str:
    """It also changes when another character takes over the player's link."""
    own = f"{character.pk}-{character.log_length}"

    return f"{own}-{character.campaign.log_length}" if with_campaign else own


def of_link(secret: str) -> list[str]:
    """Both forms of `of_character`, for whichever character a player's link opens."""
    found = fetch(
        f"SELECT p.id, p.log_length, c.log_length FROM {CHARACTERS} p "
        f"JOIN {_CAMPAIGNS} c ON c.id = p.campaign_id WHERE p.secret = %s",
        [secret],
    )

    return ["-".join(map(str, row[:parts])) for row in found for parts in (2, 3)]


def _word(facts: object) -> str:
    return sha256(repr((facts, tunnel)).encode()).hexdigest()[:16]
