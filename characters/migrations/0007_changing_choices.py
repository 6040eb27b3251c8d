"""No table changes, but logs can now hold entries that an earlier release could not read."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_gm_browser_and_imported_disagreement")]
