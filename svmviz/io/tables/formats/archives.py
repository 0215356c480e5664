"""zip, gzip and bzip2, unpacked no further than a file's limit, whatever sizes they claim."""

import zipfile
from io import BytesIO
from pathlib import PurePosixPath

from svmviz.io.tables.formats import reading
from svmviz.io.tables.wording import listed
from svmviz.model.limits import MAX_FILE_BYTES, InputError

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
GZIP = b"\x1f\x8b"
BZIP2 = tuple(b"BZh%d1AY&SY" % level for level in range(1, 10))

_NOT_DATA = ("readme", "licen", "index", ".")


def check_unpacked(size: int) -> None:
    """Refuse a file that unpacks to more than a file may hold."""
    if size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 10**6} MB"
        raise InputError(f"The file unpacks to more than the limit of {limit}. Save a part of it as CSV.")


def unzip(data: bytes) -> dict[str, bytes]:
    """The files in a zip archive, by name."""
    files, size = {}, 0
    with reading("a zip archive"), zipfile.ZipFile(BytesIO(data)) as archive:
        for part in archive.infolist():
            is_locked = part.flag_bits & 1
            # zipfile bounds what it inflates only for these two methods.
            if is_locked or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError("The zip archive has a password or an unusual compression. Unpack it first.")
            if not part.is_dir():
                files[part.filename] = archive.open(part).read(MAX_FILE_BYTES + 1 - size)
                size += len(files[part.filename])
                check_unpacked(size)
    return files


def only_data_file(files: dict[str, bytes]) -> str:
    """The name of an archive's one file, apart from read-me files and those that a Mac adds."""
    names = [name for name in files if not PurePosixPath(name).name.casefold().startswith(_NOT_DATA)]
    if len(names) != 1:
        held = f"{len(names):,} files: {listed(names, 5)}" if names else "no data"
        raise InputError(f"The zip archive holds {held}. Unpack it, and open the file with the points.")
    return names[0]


def decompress(data: bytes) -> bytes:
    """The content of a gzip or bzip2 file."""
    with reading("a compressed file"):
        import bz2
        import gzip

        stream = gzip.open(BytesIO(data)) if data.startswith(GZIP) else bz2.open(BytesIO(data))  # noqa: SIM115
        content = stream.read(MAX_FILE_BYTES + 1)
    check_unpacked(len(content))
    return content
