"""No table changes, but rules can now hold settings that an earlier release could not read."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0009_messages_outlast_webhooks")]
