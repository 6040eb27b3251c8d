"""Telling the GM how an action went."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from ..actions.writing import Stale
from ..rules.errors import RuleError


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Run an action, and leave word for the next page of whether it was done."""
    try:
        yield
    except Stale as stale:
        messages.info(request, str(stale))
    except RuleError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)
