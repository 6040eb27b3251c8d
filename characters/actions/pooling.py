"""Closing the pool of shared sets.

Whatever can change an open pool holds the campaign's lock, even a roll. So a set is either in the
pool or was never finished, and nobody picks until every log has the same one.
"""

from ..models import Campaign
from ..rules.character.state import Standing
from ..rules.character.storage import to_data
from ..rules.errors import RuleError
from ..rules.methods.shared import PoolClosed
from ..rules.words import counted
from ..store import revisions
from ..store.pool import Pool, open_pool
from ..store.presses import Press
from .party import Plan
from .writing import changing


def close_pool(campaign: Campaign, press: Press) -> None:
    seen, pool = revisions.of_campaign(campaign), open_pool(campaign)
    plan = _closing(campaign, pool).prepare() if pool and pool.sets else None

    with changing(campaign, press, "pool") as change:
        if revisions.of_campaign(change.campaign) != seen or change.campaign.pool:
            pool, plan = open_pool(change.campaign), None

        if pool is None:
            raise RuleError("No pool is open.")

        _close(change.campaign, pool, plan)
        change.said = f"closed the pool, with {counted(len(pool.sets), 'set')}"


def close_pool_if_full(campaign: Campaign) -> None:
    """For a campaign that is locked."""
    if (pool := open_pool(campaign)) and pool.is_full:
        _close(campaign, pool, by_itself=True)


def _closing(campaign: Campaign, pool: Pool) -> Plan:
    """A retired character gets the pool too, in case it is restored."""
    entry = PoolClosed(pool.sets)

    return Plan(campaign.characters.exclude(standing=Standing.SET_ASIDE), lambda state: [entry])


def _close(
    campaign: Campaign, pool: Pool, plan: Plan | None = None, *, by_itself: bool = False
) -> None:
    campaign.pool = to_data(PoolClosed(pool.sets))
    campaign.save(update_fields=["pool"])

    (plan or _closing(campaign, pool)).carry_out(campaign, by_itself=by_itself)
