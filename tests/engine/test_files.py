"""Text reads the same however it was saved."""

import pytest

from reference_engine.errors import FileError
from reference_engine.files import decode, read_text

WESTERN = [
    "decks = 2",
    "rake = “5%”\n",
    "# Zoë’s table\ndecks = 2\n",
    "id,name\n1,José Muñoz\n2,Åsa Öberg\n",
    "H,S,D,P,Rh,Ds\n" * 300 + "# café\n",
    "# -*- coding: latin-1 -*-\nPRICE = '5 €'\n",
    '"""Kata 06: cards as values of their own, which print in colour."""\nRED = "\x1b[31m"\x0c\n',
]
WORLDWIDE = ['title = "第二周"\n', 'title = "Неделя 2"\n', 'SUITS = "♠♥♦♣"\nBACK = "🂠"\n']
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_text_reads_back_from_any_common_encoding(tmp_path, encoding):
    for text in WESTERN + (WORLDWIDE if encoding in UNICODE else []):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "file") == text


@pytest.mark.parametrize(("comment", "encoding"), [("ђак", "cp1251"), ("手札。", "shift_jis")])
@pytest.mark.parametrize("end", ["", "\n"])
def test_another_code_page_is_refused_unless_only_the_code_matters(comment, encoding, end):
    code = "def parse_card(name: str) -> int:\n    return VALUES.get(name.lower(), 0)  # "
    data = (code + comment + end).encode(encoding)
    assert decode(data, any_code_page=True).startswith(code)
    with pytest.raises(FileError, match="Save it as plain text, in UTF-8"):
        decode(data)


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


@pytest.mark.parametrize("start", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4\x14\0\0\0\10\0"])
def test_a_picture_or_a_zip_is_not_text(start):
    with pytest.raises(FileError, match="not a text file"):
        decode(start + bytes(range(256)))
