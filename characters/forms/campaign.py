"""Forms for joining a campaign and for running one."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ..models import Campaign
from ..rules.words import NAME_LENGTH, folded
from .fields import Form, NameField, NumberField, SettingsForm


class CampaignNameForm(Form):
    name = NameField(label="Campaign name")

    # Picking a game redraws the form, perhaps while the name is being typed.
    name.widget.attrs["hx-preserve"] = True


class CharacterNameForm(Form):
    name = NameField(label="Character name", help_text=f"Up to {NAME_LENGTH} characters.")


class RenameForm(CharacterNameForm):
    player = NameField(label="Player's name", required=False)


class JoinForm(Form):
    """Asks for the player's name, or for their seat where the GM has listed some."""

    name = NameField(label="Character name (optional)", required=False)
    player = NameField(label="Your name (optional)", required=False)
    field_order = ["seat", "player"]

    def __init__(self, campaign: Campaign, *args: Any, on_behalf: bool = False) -> None:
        super().__init__(*args)

        seats = campaign.seating
        self.all_seated = bool(seats) and all(seat.holders for seat in seats)

        if on_behalf:
            self.fields["player"].label = "Player's name (optional)"
        elif seats:
            del self.fields["player"]

        if seats:
            field = self.fields["seat"] = forms.ModelChoiceField(
                campaign.seats.all(),
                label="Seat (optional)" if on_behalf else "Who are you?",
                required=not on_behalf,
                error_messages=dict.fromkeys(
                    ("required", "invalid_choice"), "Pick your name from the GM's list."
                ),
            )

            # A taken seat is not offered, but is still understood so that the refusal can name it.
            free = [(seat.pk, seat.name) for seat in seats if not seat.holders]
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
    per_browser = NumberField(
        range(1, 101),
        label="Characters from each browser",
        help_text="Leave it blank for no limit. A private window counts as a new browser.",
        required=False,
    )


class DeleteForm(Form):
    confirm_name = NameField(label="Type the campaign's name to confirm")

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign = campaign

    def clean_confirm_name(self) -> None:
        if folded(self.cleaned_data["confirm_name"]) != folded(self.campaign.name):
            raise ValidationError("That is not the campaign's name, so nothing was deleted.")
