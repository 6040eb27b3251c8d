"""Files to save."""

from collections.abc import Iterable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ..exports.spreadsheets import Cells, as_csv
from ..hosting.long_work import long_work
from ..models import Campaign

_IN_MEMORY = 2_000_000


@long_work()
def _file(pieces: Iterable[str], content_type: str) -> HttpResponseBase:
    """A large one streams through a file, so that a slow reader holds no thread."""
    with ExitStack() as stack:
        file = stack.enter_context(
            SpooledTemporaryFile(_IN_MEMORY, dir=str(settings.ABILGEN_DATA_DIR))
        )

        for piece in pieces:
            file.write(piece.encode())

        size = file.tell()
        file.seek(0)

        if size <= _IN_MEMORY:
            return HttpResponse(file.read(), content_type)

        stack.pop_all()

        return FileResponse(file, content_type=content_type)


def download(
    campaign: Campaign, ending: str, pieces: Iterable[str], content_type: str
) -> HttpResponseBase:
    """A file that is named after its campaign, such as the-marches-party.csv."""
    response = _file(pieces, content_type)
    filename = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{ending}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""

    return response


def csv_download(campaign: Campaign, ending: str, rows: Iterable[Cells]) -> HttpResponseBase:
    return download(campaign, ending, as_csv(rows), "text/csv; charset=utf-8")
