"""Log lines with the links' secrets taken out."""

import logging
import re

# Any long run of hex digits, so that a link that was cut short or mistyped is hidden too.
# And a Discord webhook, should one ever be in an error's text.
_SECRET = re.compile(r"[0-9a-f]{16,}|webhooks/\S+", re.IGNORECASE)


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[secret]", super().format(record))
