"""Closing the pool of shared sets.

Whatever can change an open pool holds the campaign's lock, even a roll. So a set is either in the
pool or was never finished, and nobody picks until every log has the same one.
"""

from ..models import Campaign
from ..pool import Pool, open_pool
from ..presses import Press
from ..records import load_all
from ..rules.character.state import Standing
from ..rules.character.storage import to_data
from ..rules.errors import RuleError
from ..rules.methods.shared import PoolClosed
from ..rules.words import counted
from .writing import append, changing


def close_pool(campaign: Campaign, press: Press) -> None:
    with changing(campaign, press, "pool") as change:
        if (pool := open_pool(change.campaign)) is None:
            raise RuleError("No pool is open.")

        _close(change.campaign, pool)
        change.said = f"closed the pool, with {counted(len(pool.sets), 'set')}"


def close_pool_if_full(campaign: Campaign) -> None:
    """For a campaign that is locked."""
    if (pool := open_pool(campaign)) and pool.is_full:
        _close(campaign, pool)


def _close(campaign: Campaign, pool: Pool) -> None:
    entry = PoolClosed(pool.sets)
    campaign.pool = to_data(entry)
    campaign.save(update_fields=["pool"])

    # A retired character gets it too, in case it is restored.
    waiting = campaign.characters.exclude(standing=Standing.SET_ASIDE).select_for_update()

    for record in load_all(character for character in waiting if character.shares_sets):
        append(record, entry)
