from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_webhooks")]

    operations = [
        migrations.RenameField(model_name="campaign", old_name="keeper", new_name="gm_browser"),
        migrations.AddField(
            model_name="character",
            name="imported_disagreement",
            field=models.TextField(blank=True, db_default=""),
        ),
    ]
