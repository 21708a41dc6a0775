"""The grids inside a workbook (.xlsx), or inside a zip of tables, which is how phyphox exports."""

import io
import re
import warnings
import zlib
from collections.abc import Iterator
from datetime import timedelta
from zipfile import BadZipFile, ZipFile

from physics.errors import InputError
from physics.measurements.tables.grid import UNSTORED, Grid, check_size, grid_of

MOST_PARTS = 20  # sheets or files that are looked at
XML_GROWTH = 4  # a sheet's XML is about so many times the size of the same cells as text
_TABLE_FILE = re.compile(r"(?!meta/|__MACOSX/).*\.(csv|tsv|txt)", re.I)
# Neither library has an error of its own for every damaged part.
_BAD_ZIP = BadZipFile, zlib.error, EOFError, RuntimeError
_BAD_XML = LookupError, TypeError, ValueError, OSError, SyntaxError
_NO_VALUE = rb'(<c r="\w+")( s="\d+")?( t="n")?><f\b[^>]*>([^<]*</f>)?(<v ?/>|<v></v>)?</c>'
# What openpyxl cannot read: Strict Open XML's names, NaN, and a formula whose value was not stored.
_REWRITES = {
    rb"purl\.oclc\.org/ooxml/(\w+)/": rb"schemas.openxmlformats.org/\1/2006/",
    rb"v>(?i:nan|-?inf(inity)?)</": rb"v></",
    _NO_VALUE: rb'\1 t="str"><v>%b</v></c>' % UNSTORED.encode(),
}


def unpack(data: bytes) -> dict[str, Grid | bytes]:
    """Each sheet's cells or each file's content, by name, but for a device's description."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" in archive.namelist():
                return dict(_sheets(archive))
            if names := [*filter(_TABLE_FILE.fullmatch, archive.namelist())][:MOST_PARTS]:
                check_size(sum(archive.getinfo(name).file_size for name in names))
                return {name[:-4]: archive.read(name) for name in names}
    except InputError:
        raise
    except _BAD_ZIP + _BAD_XML:
        pass
    raise InputError(
        "This is a workbook or an archive that is damaged, or of another kind than .xlsx and a zip "
        "of CSV files. Save or export it as CSV, or copy the cells and paste them."
    )


def _sheets(archive: ZipFile) -> Iterator[tuple[str, Grid]]:
    from openpyxl import load_workbook  # it takes a while to import, and few tables need it

    check_size(sum(member.file_size for member in archive.infolist()) // XML_GROWTH)
    with ZipFile(readable := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            for pattern, replacement in _REWRITES.items():
                part = re.sub(pattern, replacement, part)
            copy.writestr(name, part)
    with warnings.catch_warnings(action="ignore"):  # about styles and charts, which are not read
        sheets = load_workbook(readable, read_only=True, data_only=True).worksheets
        for sheet in [s for s in sheets if not s.title.startswith("Metadata")][:MOST_PARTS]:
            sheet.reset_dimensions()  # some programs write a wrong size
            yield sheet.title, grid_of(enumerate(([*map(_text, row)] for row in sheet.values), 1))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.16e}"  # 1.234 as text could be taken for a thousand and more
    if isinstance(value, timedelta):
        return f"{value.total_seconds():.6f} s"
    return "" if value is None else str(value).strip()
