"""What the GM does to the campaign's Discord webhook."""

from ..models import Campaign, Message, Webhook
from ..rules.character.state import Standing
from ..rules.engine.entries import Subject
from ..rules.errors import require
from ..store.locks import changing
from ..store.presses import Press


def connect(campaign: Campaign, press: Press, url: str) -> None:
    """The party is posted as it stands. The retired wait until something happens to them."""
    with changing(campaign, press, Subject.DISCORD) as change:
        change.description = "connected a Discord webhook"
        present = Webhook.objects.filter(campaign=campaign)

        # Only the webhook that posted a message can edit it.
        if present.filter(url=url).update(is_stopped=False, fault=""):
            Message.objects.filter(webhook__in=present, was_refused=True).update(log_length=0)
        else:
            present.delete()
            webhook = Webhook.objects.create(campaign=campaign, url=url)
            retired = campaign.characters.exclude(standing=Standing.ACTIVE)

            Message.objects.bulk_create(
                Message(webhook=webhook, character_id=pk, log_length=length)
                for pk, length in retired.values_list("pk", "log_length")
            )


def send_test(campaign: Campaign, press: Press) -> None:
    with changing(campaign, press, Subject.DISCORD_TEST) as change:
        working = Webhook.objects.filter(campaign=campaign, is_stopped=False)
        require(working.update(test=Webhook.Test.WAITING), "Paste a webhook that works first.")
        change.description = "sent a test to Discord"


def disconnect(campaign: Campaign, press: Press) -> None:
    with changing(campaign, press, Subject.DISCORD) as change:
        require(Webhook.objects.filter(campaign=campaign).delete()[0], "There is no webhook.")
        change.description = "removed the Discord webhook"
