"""The log position that every form names."""

import re

from django.http import HttpRequest

NOWHERE = 2**31


def position_of(request: HttpRequest) -> int:
    """The log position that a form was drawn at. Without one, a position that no log reaches."""
    text = request.POST.get("position", "")

    return int(text) if re.fullmatch("[0-9]{1,9}", text) else NOWHERE
