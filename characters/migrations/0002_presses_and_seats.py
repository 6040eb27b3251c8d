import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        migrations.AddField("campaign", "shares_phones", models.BooleanField(default=False)),
        migrations.AddField("campaign", "pool", models.JSONField(null=True)),
        migrations.AddField("campaign", "per_seat", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("campaign", "hidden_since", models.DateTimeField(null=True)),
        migrations.AddField("character", "has_level_up", models.BooleanField(default=False)),
        migrations.AddField("character", "is_imported", models.BooleanField(default=False)),
        migrations.AlterField(
            "character",
            "replaces",
            models.ForeignKey(
                "characters.character",
                django.db.models.deletion.SET_NULL,
                null=True,
                related_name="+",
            ),
        ),
        migrations.AddField("rolllog", "press", models.CharField(db_default="", max_length=24)),
        migrations.AddField("seat", "place", models.PositiveSmallIntegerField(default=0)),
        migrations.AlterModelOptions("seat", {"ordering": ["place", "pk"]}),
        migrations.AlterField(
            "seat",
            "character",
            models.OneToOneField(
                "characters.character",
                django.db.models.deletion.SET_NULL,
                null=True,
                related_name="+",
            ),
        ),
        migrations.AddField(
            "character",
            "seat",
            models.ForeignKey(
                "characters.seat",
                django.db.models.deletion.SET_NULL,
                null=True,
                related_name="characters",
            ),
        ),
    ]
