"""Log lines with the links' secrets taken out."""

import logging
import re

_SECRET = re.compile(r"(/(?:gm/key|join|play)/+)[^/\s'\"]+", re.IGNORECASE)


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1[secret]", super().format(record))
