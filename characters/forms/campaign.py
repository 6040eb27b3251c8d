"""Forms for joining a campaign and for running one."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ..limits import MAX_SEATS
from ..models import Campaign, Character
from ..rules.character.state import Standing
from ..rules.words import NAME_LENGTH
from .fields import Form, NameField, NumberField, tidy_name


class CampaignNameForm(Form):
    name = NameField(label="Campaign name", help_text=f"Up to {NAME_LENGTH} characters.")

    # Picking a preset redraws the form, perhaps while the name is being typed.
    name.widget.attrs["hx-preserve"] = True


class CharacterNameForm(Form):
    name = NameField(label="Character name", help_text=f"Up to {NAME_LENGTH} characters.")


class JoinForm(CharacterNameForm):
    """Asks for the player's name, or for their seat where the GM has listed some."""

    player = NameField(label="Your name (optional)", required=False)

    def __init__(self, campaign: Campaign, *args: Any, on_behalf: bool = False) -> None:
        super().__init__(*args)

        seats = list(campaign.seats.all())
        self.all_seated = bool(seats) and all(seat.character_id for seat in seats)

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
            free = [(seat.pk, seat.name) for seat in seats if not seat.character_id]
            field.widget.choices = [("", "No seat" if on_behalf else "Pick your name"), *free]

    @property
    def details(self) -> dict[str, Any]:
        return {"player": "", "seat": None} | self.cleaned_data

    def describes(self, character: Character) -> bool:
        """Whether this asks again for a character that is still in play."""
        seat, player = self.details["seat"], self.details["player"].casefold()

        return (
            character.standing == Standing.ACTIVE
            and character.name.casefold() == self.details["name"].casefold()
            and player in ("", character.player.casefold())
            and (seat is None or seat.character_id == character.pk)
        )


class AccessForm(Form):
    is_open = forms.BooleanField(label="The shared link takes new characters", required=False)
    shares_sheets = forms.BooleanField(label="Players can see each other's sheets", required=False)
    per_browser = NumberField(
        range(1, 101),
        label="Characters from each browser",
        help_text="Leave it blank for no limit. A private window counts as a new browser.",
        required=False,
    )


class SeatsForm(Form):
    names = forms.CharField(
        label="Players' names",
        help_text="With commas or line breaks between. Leave it empty to let anyone join.",
        widget=forms.Textarea({"rows": 5, "dir": "auto"}),
        required=False,
    )

    def clean_names(self) -> list[str]:
        parts = re.split(r"[,;\t\n\r，；、،\u2028]| (?:and|&) ", self.cleaned_data["names"])
        unbulleted = (re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+", "", part) for part in parts)
        names: dict[str, str] = {}

        for name in filter(None, map(tidy_name, unbulleted)):
            if len(name) > NAME_LENGTH:
                raise ValidationError(f"“{name[:20]}…” is over {NAME_LENGTH} characters long.")
            if name.casefold() in names:
                raise ValidationError(
                    f"{name} is in the list twice. If they are two people, add an initial."
                )

            names[name.casefold()] = name

        if len(names) > MAX_SEATS:
            raise ValidationError(f"That is {len(names)} names, and the most is {MAX_SEATS}.")

        return list(names.values())


class DeleteForm(Form):
    confirm_name = NameField(label="Type the campaign's name to confirm")

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign = campaign

    def clean_confirm_name(self) -> None:
        if self.cleaned_data["confirm_name"].casefold() != self.campaign.name.casefold():
            raise ValidationError("That is not the campaign's name, so nothing was deleted.")
