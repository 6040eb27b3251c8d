from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def name_the_senders(apps: Any, schema_editor: Any) -> None:
    for webhook in apps.get_model("characters", "Webhook").objects.all():
        webhook_id = webhook.url.split("/")[-2]
        thread_id = webhook.url.partition("?thread_id=")[2]
        webhook.sender = f"{webhook_id}/{thread_id}"
        webhook.save(update_fields=["sender"])

        webhook.messages.filter(discord_id="").update(sender=webhook.sender)
        webhook.messages.exclude(discord_id="").update(sender=webhook.sender, copies=1)


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_the_dead")]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="sender",
            field=models.CharField(default="", max_length=48),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="message",
            name="sender",
            field=models.CharField(default="", max_length=48),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="message", name="copies", field=models.PositiveIntegerField(default=0)
        ),
        migrations.RunPython(name_the_senders, migrations.RunPython.noop),
        migrations.RemoveField(model_name="message", name="webhook"),
        migrations.AlterField(
            model_name="message",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="characters.character",
            ),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(
                fields=("character", "sender"), name="one_message_a_sender"
            ),
        ),
    ]
