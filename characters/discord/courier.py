"""Keeping each character's message up with its log.

A roll writes nothing for this. What is unsent is the difference between two stored lengths, so it
outlasts a restart. Every server process has a courier, and one at a time may use a webhook.

A second message looks like a second roll, so a character that may have several says so. Each post
is counted before it is sent, and the count is taken back only if the post cannot be in the channel.
"""

import logging
import time
from datetime import datetime, timedelta
from threading import Thread

from django.db import IntegrityError, close_old_connections
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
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
_BLOCKED = (
    "Cloudflare, which guards Discord, is turning this server away. What is unsent is kept, and "
    "goes out when the block ends."
)
_REFUSED = (
    "Discord has refused a message. A forum channel needs a thread_id in the webhook, a locked "
    "thread takes no posts, and a server's own filters may block a name. Mend that, and paste the "
    "webhook again."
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
    behind = _behind(OuterRef(OuterRef("sender"))).filter(campaign=OuterRef("campaign"))
    waiting = list(
        due.filter(Q(Exists(behind)) | Q(test=Webhook.Test.WAITING)).values_list("pk", flat=True)
    )

    for pk in waiting:
        claimed = due.filter(pk=pk).update(due_at=_in(_CLAIM_SECONDS))

        if claimed and (webhook := Webhook.objects.filter(pk=pk).first()):
            _note(webhook, _send_next(webhook))

    return bool(waiting)


def _behind(sender: str | OuterRef) -> QuerySet[Character]:
    sent = Message.objects.filter(character=OuterRef("pk"), sender=sender)
    posted = Character.objects.alias(posted=Coalesce(Subquery(sent.values("log_length")), 0))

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
    behind = _behind(webhook.sender).filter(campaign=webhook.campaign_id)
    character = behind.order_by(Subquery(unsent.values("pk"))).first()

    return _update(webhook, character) if character else None


def _update(webhook: Webhook, character: Character) -> Reply | None:
    """Edit the character's message, or post one. With no reply, the next turn comes at once."""
    try:
        sent, _ = Message.objects.get_or_create(character=character, sender=webhook.sender)
    except IntegrityError:
        # The campaign has just been deleted.
        return None

    row = Message.objects.filter(pk=sent.pk)

    if sent.discord_id:
        reply = client.send(webhook.url, _text(character), sent.discord_id)

        if reply.message_is_gone:
            row.filter(discord_id=sent.discord_id).update(discord_id="", copies=F("copies") - 1)
            return None

        if reply.thread_is_archived:
            row.update(discord_id="")
            return None
    else:
        row.update(copies=F("copies") + 1)
        reply = client.send(webhook.url, _text(character))

        if reply.had_no_effect:
            row.update(copies=F("copies") - 1)

    if reply.is_final:
        row.update(
            discord_id=sent.discord_id or reply.message_id,
            log_length=character.log_length,
            was_refused=not reply.is_success,
        )

    return reply


def _text(character: Character) -> str:
    # Every sender's copies count, since two webhooks can lead to one channel.
    copies = character.messages.aggregate(total=Sum("copies", default=0))["total"]

    return message.about(load(character), may_repeat=copies > 1)


def _note(webhook: Webhook, reply: Reply | None) -> None:
    row = Webhook.objects.filter(pk=webhook.pk)

    if reply is None:
        row.update(due_at=_in(0))
    elif reply.status == 429:
        row.update(due_at=(due_at := _in(reply.wait)))

        if reply.body.get("global"):
            Webhook.objects.filter(due_at__lt=due_at).update(due_at=due_at)
    elif reply.is_stop:
        row.update(is_stopped=True, test="", fault=_STOPPED.format(reply.status))
    elif reply.is_final:
        sent = Message.objects.filter(
            character__campaign=webhook.campaign_id, sender=webhook.sender
        )
        is_well = reply.is_success and not sent.filter(was_refused=True).exists()
        fault = "" if is_well else _REFUSED
        row.update(due_at=_in(reply.wait), failures=0, fault=fault)
    else:
        failures = webhook.failures + 1
        cause = _BLOCKED if reply.is_blocked else _UNREACHABLE
        fault = cause if failures > _FAILURES_UNMENTIONED else webhook.fault
        pause = min(2 ** min(failures - 1, 10), _LONGEST_PAUSE)
        row.update(due_at=_in(pause), failures=failures, fault=fault)


def _in(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
