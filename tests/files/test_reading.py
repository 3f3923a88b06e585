"""Text reads the same however it was saved."""

import pytest

from katas.files import reading
from reference_engine import files

WESTERN = [
    "decks = 2",
    "rake = “5%”\n",
    "# Zoë’s table\ndecks = 2\n",
    "id,name\n1,José Muñoz\n2,Åsa Öberg\n",
    "H,S,D,P,Rh,Ds\n" * 300 + "# café\n",
    "# -*- coding: latin-1 -*-\nPRICE = '5 €'\n",
    '"""Kata 06: cards as values of their own, which print in colour."""\nRED = "\x1b[31m"\x0c\n',
]
WORLDWIDE = [
    'title = "Katas 1→3"',
    "# ≥17\n",
    'title = "第二周"\n',
    'title = "Неделя 2"\n',
    'SUITS = "♠♥♦♣"\nBACK = "🂠"\n',
]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.fixture(params=[files, reading])
def reader(request):
    return request.param


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_text_reads_back_from_any_common_encoding(reader, tmp_path, encoding):
    for text in WESTERN + (WORLDWIDE if encoding in UNICODE else []):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        assert reader.read_text(tmp_path / "file") == text


def test_an_empty_file_is_empty_text(reader):
    assert reader.decode(b"") == ""


@pytest.mark.parametrize("start", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4\x14\0\0\0\10\0"])
def test_a_picture_or_a_zip_is_not_text(reader, start):
    with pytest.raises(reader.FileError, match="not a text file"):
        reader.decode(start + bytes(range(256)))
