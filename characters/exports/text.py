"""Characters as text to paste into a chat or a forum."""

from collections.abc import Iterable

from ..records import Record
from ..rules.words import counted

# A backtick would end the code block, and an @ would summon people. Their wide forms do neither.
_INERT = str.maketrans({"`": "｀", "@": "＠"})


def as_text(records: Iterable[Record]) -> str:
    body = "\n\n".join(map(_character, records)) or "No characters yet."

    return f"```\n{body.translate(_INERT)}\n```"


def _character(record: Record) -> str:
    state, player = record.state, record.character.player
    name = f"{state.name} ({player})" if player else state.name

    if not record.lines:
        return f"{name}: not finished yet"

    total = None if state.total is None else counted(state.total, "point")
    facts = filter(None, [state.ancestry, f"level {state.career.level}", total])
    scores = [f"{s.ability.upper()} {s.score:>2} ({s.modifier:+})" for s in record.lines]

    return "\n".join([f"{name}: {', '.join(facts)}", "  ".join(scores[:3]), "  ".join(scores[3:])])
