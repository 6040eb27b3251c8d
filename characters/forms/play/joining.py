"""Beginning a character."""

from typing import Any

from django import forms

from ...models import Campaign, Seat
from ..fields import Form, NameField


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
            if seat.has_room(for_holder=on_behalf or seat == held)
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
            field.widget.choices = [("", "No seat" if on_behalf else "Pick one"), *free]
            self.order_fields(self.field_order)

    @property
    def details(self) -> dict[str, Any]:
        return {"player": "", "seat": None} | self.cleaned_data
