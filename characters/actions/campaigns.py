"""What the GM does to the campaign as a whole."""

from ..models import Campaign, Seat, new_secret
from ..records import load_all
from ..rules.character.state import Standing
from ..rules.errors import require
from ..rules.growth.entries import PaceChanged
from ..rules.house import HouseRules
from ..rules.house.differences import differences
from ..rules.words import counted, listing
from .characters import act_on_each
from .writing import locked, save_and_log


def create(name: str, rules: HouseRules) -> Campaign:
    return Campaign.objects.create(name=name, rules=rules)


def edit(campaign: Campaign, position: int, name: str, rules: HouseRules) -> None:
    """Later characters get the new rules. Only the pace changes for everyone."""
    if (name, rules) == (campaign.name, campaign.rules):
        return

    with locked(campaign, position) as campaign:
        changes = []

        if name != campaign.name:
            changes.append(f"renamed the campaign to {name}")
        if edited := differences(campaign.rules, rules):
            changes.append(f"changed the house rules: {'; '.join(edited)}")

        if rules.pace != campaign.rules.pace:
            everyone = load_all(campaign.characters.select_for_update())
            act_on_each(everyone, lambda state: PaceChanged(rules.pace))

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

        listed = [seats.pop(name.casefold(), Seat(campaign=campaign)) for name in names]
        added = [name for seat, name in zip(listed, names, strict=True) if seat.name != name]
        removed = list(seats.values())

        for seat in removed:
            require(
                not seat.character_id,
                f"{seat.name} has a character. To remove that name, free the seat first.",
                "names",
            )
            seat.delete()

        # A player who has begun already must not be handed a free seat, and with it a second try.
        unseated = campaign.characters.filter(seat=None, standing=Standing.ACTIVE)
        first_of = {character.player.casefold(): character for character in unseated.reverse()}

        for seat, name in zip(listed, names, strict=True):
            if seat.pk is None:
                seat.character = first_of.get(name.casefold())

            if seat.name != name:
                seat.name = name
                seat.save()

        changes = {"added": added, "removed": [seat.name for seat in removed]}
        said = [f"{verb} {listing(which)}" for verb, which in changes.items() if which]
        save_and_log(campaign, f"changed the seats: {'; '.join(said)}")


def free_seat(campaign: Campaign, position: int, seat: Seat) -> None:
    with locked(campaign, position) as campaign:
        freed = campaign.seats.filter(pk=seat.pk).exclude(character=None).update(character=None)
        require(freed, f"{seat.name}'s seat is free already.")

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
