"""The manual's "Add a method", followed to the letter in a copy of the source."""

import re
import shutil

from ..processes import CHECKOUT, Server

RECIPE = (CHECKOUT / "docs/architecture.md").read_text(encoding="utf-8").split("## Add a method")[1]


def follow_the_recipe(source):
    for folder in ("abilgen_site", "characters", "static", "templates"):
        shutil.copytree(CHECKOUT / folder, source / folder)

    module, registry = re.findall(r"`(characters/\S+\.py)`", RECIPE)[:2]
    code = re.search(r"```python\n(.*?)```", RECIPE, re.DOTALL)[1]
    listed = (source / registry).read_text().replace("PointBuy()", "PointBuy(), ThreePairs()")

    (source / module).write_text(code)
    (source / registry).write_text(f"from .three_pairs import ThreePairs\n{listed}")


def test_the_manuals_method_is_offered_played_and_checked(on_sqlite, tmp_path):
    follow_the_recipe(tmp_path / "source")

    with Server(on_sqlite | {"PYTHONPATH": str(tmp_path / "source")}) as server:
        gm, roller, typist = server.visitor(), server.visitor(), server.visitor()
        link = gm.create(method="three-pairs", dice="3d6", real_dice="on")

        roller.join(link).finish()
        typist.join(link).press(dice="real")
        typist.type(9, 12, 15)
        typist.finish()

        characters = gm.export()["characters"]
        rules_page = gm.follow("Rules")
        odds = gm.get("/odds.json?method=three-pairs&dice=3d6")

    assert roller.scores[:3] == roller.scores[3:]
    assert typist.scores == (9, 12, 15, 9, 12, 15)
    assert [character["disagreement"] for character in characters] == [None, None]
    assert "The odds of this method are not worked out." in rules_page.text
    assert (odds.status, odds.json["dice"]["mean"], odds.json["ranks"]) == (200, 10.5, None)
