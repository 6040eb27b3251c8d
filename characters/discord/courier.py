"""Keeping each character's message up with its log.

A roll writes nothing for this. What is unsent is the difference between two stored lengths, so it
outlasts a restart. Every server process has a courier, and one at a time may use a webhook.
"""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Thread

from django.db import IntegrityError, close_old_connections, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from ..models import Character, Message, RollLog, Webhook
from ..store.records import load
from . import client, message
from .client import Reply

_IDLE_SECONDS = 1

# Longer than a request can take. After a crash, it is how long the webhook stays claimed.
_CLAIM_SECONDS = 2.5 * client.TIMEOUT_SECONDS

_LONGEST_PAUSE = 30
_FAILURES_UNMENTIONED = 2

_TEST = "Abilgen can post here. Each character of **{}** will have one message."
_STOPPED = (
    "The Discord webhook has stopped working: Discord refuses it ({}), so it has probably been "
    "deleted. Nothing is posted until you paste a new one."
)
_UNREACHABLE = "Discord cannot be reached. What is unsent is kept, and goes out when it can be."
_REFUSED = (
    "Discord has refused a message. A forum channel needs a thread_id in the webhook, and a "
    "server's own filters may block a name. Mend that, and paste the webhook again."
)


def start() -> None:
    Thread(target=_run, name="discord", daemon=True).start()


def _run() -> None:
    is_busy = False

    while True:
        time.sleep(0 if is_busy else _IDLE_SECONDS)

        try:
            close_old_connections()
            is_busy = deliver()
        except Exception:
            logging.getLogger(__name__).exception("Posting to Discord failed.")
            is_busy = False
            time.sleep(_LONGEST_PAUSE)


def deliver() -> bool:
    """Make one request to each webhook that has anything waiting, and say whether any had."""
    due = Webhook.objects.filter(is_stopped=False, due_at__lte=timezone.now())
    behind = _behind().filter(campaign=OuterRef("campaign"))
    waiting = list(
        due.filter(Q(Exists(behind)) | Q(test=Webhook.Test.WAITING)).values_list("pk", flat=True)
    )

    for pk in waiting:
        claimed = due.filter(pk=pk).update(due_at=_in(_CLAIM_SECONDS))

        if claimed and (webhook := Webhook.objects.filter(pk=pk).first()):
            _note(webhook, _send_next(webhook))

    return bool(waiting)


def _behind() -> QuerySet[Character]:
    posted = Character.objects.alias(posted=Coalesce("message__log_length", 0))

    return posted.filter(log_length__gt=F("posted"))


def _send_next(webhook: Webhook) -> Reply | None:
    if webhook.test == Webhook.Test.WAITING:
        reply = client.send(webhook.url, _TEST.format(message.escaped(webhook.campaign.name)))

        if reply.is_final:
            test = Webhook.Test.POSTED if reply.is_success else ""
            Webhook.objects.filter(pk=webhook.pk).update(test=test)

        return reply

    # The character whose news has waited longest.
    unsent = RollLog.objects.filter(character=OuterRef("pk"), number=OuterRef("posted") + 1)
    queue = _behind().filter(campaign=webhook.campaign_id).order_by(Subquery(unsent.values("pk")))

    return _post(webhook, character) if (character := queue.first()) else None


def _post(webhook: Webhook, character: Character) -> Reply:
    sent = Message.objects.filter(character=character).first() or Message(character=character)
    text = message.about(load(character), may_repeat=webhook.failures > 0 and not sent.discord_id)
    reply = client.send(webhook.url, text, sent.discord_id)

    if reply.message_is_gone:
        sent.discord_id = ""
    elif reply.is_final:
        sent.discord_id, sent.log_length = sent.discord_id or reply.message_id, character.log_length
        sent.was_refused = not reply.is_success
    else:
        return reply

    # Meanwhile the GM may have replaced the webhook, or deleted the campaign.
    with suppress(IntegrityError), transaction.atomic():
        sent.webhook = webhook
        sent.save()

    return reply


def _note(webhook: Webhook, reply: Reply | None) -> None:
    row = Webhook.objects.filter(pk=webhook.pk)

    if reply is None or reply.message_is_gone:
        row.update(due_at=_in(0))
    elif reply.status == 429:
        row.update(due_at=(due_at := _in(reply.wait)))

        if reply.body.get("global"):
            Webhook.objects.filter(due_at__lt=due_at).update(due_at=due_at)
    elif reply.is_stop:
        row.update(is_stopped=True, test="", fault=_STOPPED.format(reply.status))
    elif reply.is_final:
        is_well = reply.is_success and not webhook.messages.filter(was_refused=True).exists()
        fault = "" if is_well else _REFUSED
        row.update(due_at=_in(reply.wait), failures=0, fault=fault)
    else:
        failures = webhook.failures + 1
        fault = _UNREACHABLE if failures > _FAILURES_UNMENTIONED else webhook.fault
        pause = min(2 ** min(failures - 1, 10), _LONGEST_PAUSE)
        row.update(due_at=_in(pause), failures=failures, fault=fault)


def _in(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
