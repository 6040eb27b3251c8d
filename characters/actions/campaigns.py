"""What the GM does to the campaign as a whole."""

from dataclasses import fields

from ..models import Campaign, Seat, new_secret
from ..records import load_all
from ..rules.errors import RuleError
from ..rules.house import HouseRules
from ..rules.rulings import PaceChanged
from ..rules.words import counted, listing
from .ruling import rule_on_each
from .writing import locked, save_and_log


def create(name: str, rules: HouseRules) -> Campaign:
    return Campaign.objects.create(name=name, rules=rules)


def edit(campaign: Campaign, position: int, name: str, rules: HouseRules) -> None:
    """Later characters get the new rules. Only the pace changes for everyone."""
    if (name, rules) == (campaign.name, campaign.rules):
        return

    with locked(campaign, position) as campaign:
        old, changes = campaign.rules, []
        edited = [f.name for f in fields(rules) if getattr(rules, f.name) != getattr(old, f.name)]

        if name != campaign.name:
            changes.append(f"renamed the campaign to {name}")
        if edited:
            changes.append(f"edited the house rules ({', '.join(edited).replace('_', ' ')})")
        if rules.pace != old.pace:
            everyone = load_all(campaign.characters.select_for_update())
            rule_on_each(everyone, lambda state: PaceChanged(rules.pace))
            changes.append(f"set the pace of advancement to {rules.pace}")

        campaign.name, campaign.rules = name, rules
        save_and_log(campaign, listing(changes))


def set_access(
    campaign: Campaign, position: int, is_open: bool, per_browser: int | None, shares_sheets: bool
) -> None:
    with locked(campaign, position) as campaign:
        changes = []

        if is_open != campaign.is_open:
            changes.append(f"{'opened' if is_open else 'closed'} the shared link")
        if per_browser != campaign.per_browser:
            allowed = counted(per_browser, "character") if per_browser else "any number"
            changes.append(f"allowed {allowed} from each browser")
        if shares_sheets != campaign.shares_sheets:
            changes.append(f"{'showed' if shares_sheets else 'hid'} the party's sheets")

        if changes:
            campaign.is_open, campaign.per_browser = is_open, per_browser
            campaign.shares_sheets = shares_sheets
            save_and_log(campaign, listing(changes))


def set_seats(campaign: Campaign, position: int, names: list[str]) -> None:
    """Make the list of seats this one. A name that stays keeps its character."""
    with locked(campaign, position) as campaign:
        seats = {seat.name.casefold(): seat for seat in campaign.seats.all()}

        if {seat.name for seat in seats.values()} == set(names):
            return

        listed = [seats.pop(name.casefold(), None) or Seat(campaign=campaign) for name in names]
        campaign.seats.filter(pk__in=[seat.pk for seat in seats.values()]).delete()

        for seat, name in zip(listed, names, strict=True):
            if seat.name != name:
                seat.name = name
                seat.save()

        change = f"listed {counted(len(names), 'seat')}" if names else "removed the list of seats"
        save_and_log(campaign, change)


def free_seat(campaign: Campaign, position: int, seat: Seat) -> None:
    with locked(campaign, position) as campaign:
        if not campaign.seats.filter(pk=seat.pk).exclude(character=None).update(character=None):
            raise RuleError(f"{seat.name}'s seat is free already.")

        save_and_log(campaign, f"freed {seat.name}'s seat")


def replace_shared_link(campaign: Campaign, position: int) -> None:
    with locked(campaign, position) as campaign:
        campaign.join_code = new_secret()
        save_and_log(campaign, "replaced the shared link")


def replace_gm_link(campaign: Campaign, position: int, keeper: str) -> Campaign:
    with locked(campaign, position) as campaign:
        campaign.gm_secret, campaign.keeper = new_secret(), keeper
        save_and_log(campaign, "replaced the GM's link")

        return campaign


def delete(campaign: Campaign) -> None:
    with locked(campaign) as campaign:
        # Wait for any roll that is being written, so that no entry outlives its character.
        list(campaign.characters.select_for_update().values_list("pk"))
        campaign.delete()
