"""Forms for joining a campaign and for running one."""

from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ..discord.webhooks import read_address
from ..limits import PER_BROWSER, PER_SEAT
from ..models import Campaign, Seat
from ..rules.house.house_rules import LEVELS
from ..rules.words import NAME_LENGTH, folded
from .fields import ChoiceField, Form, NameField, NumberField, SettingsForm, TextField


class CampaignNameForm(Form):
    name = NameField(label="Campaign name")

    # Picking a game redraws the form, perhaps while the name is being typed.
    name.widget.attrs["hx-preserve"] = True


class CharacterNameForm(Form):
    name = NameField(label="Character name", help_text=f"Up to {NAME_LENGTH} characters.")


class RenameForm(CharacterNameForm):
    player = NameField(label="Player's name", required=False)


class SuccessorForm(Form):
    level = NumberField(LEVELS, label="The new character's level")


class TickedForm(Form):
    """Some of the party, by their ids. One that has left it meanwhile is passed over."""

    verb = "Press"

    action = ChoiceField(choices=[("level-up", "Level up"), ("level-down", "Withdraw a level")])

    @cached_property
    def ticks(self) -> set[int]:
        sent = forms.SelectMultiple().value_from_datadict(self.data, self.files, "ticked") or ()

        return {int(pk) for pk in sent if pk.isdecimal() and len(pk) < 18}

    def clean(self) -> None:
        if not self.ticks:
            raise ValidationError("Tick at least one character.")


class JoinForm(Form):
    """Asks for the player's name, or for their seat where the GM has listed some."""

    name = NameField(label="Character name (optional)", required=False)
    player = NameField(label="Your name (optional)", required=False)
    field_order = ["seat", "player"]

    def __init__(
        self, campaign: Campaign, *args: Any, on_behalf: bool = False, held: Seat | None = None
    ) -> None:
        super().__init__(*args)

        seats = campaign.seating
        free = [
            (seat.pk, seat.name)
            for seat in seats
            if len(seat.holders) < (campaign.per_seat if on_behalf or seat == held else 1)
            and (not held or seat == held or campaign.allows_several_seats)
        ]
        self.all_seated = bool(seats) and not free

        if on_behalf:
            self.fields["player"].label = "Player's name (optional)"
        elif seats:
            del self.fields["player"]

        if seats:
            field = self.fields["seat"] = forms.ModelChoiceField(
                campaign.seats.all(),
                label="Seat (optional)" if on_behalf else "Who are you?",
                required=not on_behalf,
                initial=held,
                error_messages=dict.fromkeys(
                    ("required", "invalid_choice"), "Pick your name from the GM's list."
                ),
            )

            # A taken seat is not offered, but is still understood so that the refusal can name it.
            field.widget.choices = [("", "No seat" if on_behalf else "Pick your name"), *free]
            self.order_fields(self.field_order)

    @property
    def details(self) -> dict[str, Any]:
        return {"player": "", "seat": None} | self.cleaned_data


class AccessForm(SettingsForm):
    blank_if_absent = ("is_open", "shares_sheets", "per_browser")

    is_open = forms.BooleanField(label="The shared link takes new characters", required=False)
    shares_sheets = forms.BooleanField(label="Players can see each other's sheets", required=False)
    shares_phones = forms.BooleanField(
        label="One phone may take several seats",
        help_text="For a table that passes a phone round.",
        required=False,
    )
    per_seat = NumberField(
        PER_SEAT,
        label="Characters in each seat",
        help_text="More than one for a funnel, or for a player who runs two.",
        required=False,
    )
    per_browser = NumberField(
        PER_BROWSER,
        label="Characters from each browser",
        help_text="Leave it blank for no limit. A private window counts as a new browser.",
        required=False,
    )

    def clean_per_seat(self) -> int:
        return int(self.cleaned_data["per_seat"] or 1)


class WebhookForm(SettingsForm):
    # This widget never draws a value back.
    webhook = TextField(
        read_address,
        label="Webhook URL",
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
        widget=forms.PasswordInput({"type": "text", "autocomplete": "off", "spellcheck": "false"}),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["webhook"].show_hidden_initial = False

    @property
    def was_drawn(self) -> bool:
        """It is always drawn blank, so it counts only if something was pasted."""
        return bool(self.data.get("webhook", "").strip())


class ImportForm(Form):
    file = forms.FileField(
        label="The export",
        allow_empty_file=True,
        error_messages={"required": "Choose the file to import."},
    )


class DeleteForm(Form):
    confirm_name = NameField(label="Type the campaign's name to confirm")

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign = campaign

    def clean_confirm_name(self) -> None:
        if folded(self.cleaned_data["confirm_name"]) != folded(self.campaign.name):
            raise ValidationError("That is not the campaign's name, so nothing was deleted.")
