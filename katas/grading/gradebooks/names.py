"""Comparing a name in a download with a name in a gradebook."""

import re
import unicodedata


def words_in(name: str) -> list[str]:
    """Without case, accents or apostrophes, which a system may drop from a file's name."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub(r"['’]|amp;", "", "".join(letters)).casefold())


def spellings(name: str) -> list[str]:
    """A name run together as Canvas does it, and in an order that does not depend on commas.

    >>> spellings("Núñez, Ana"), spellings("ana_nunez")
    (['nunezana', 'ananunez'], ['ananunez', 'ananunez'])
    """
    words = words_in(name)
    return ["".join(words), "".join(sorted(words))] if words else []


def are_one_name(handed_in: str, in_gradebook: str) -> bool:
    """Whether two names from one system agree. One may have more words, or be run together.

    >>> [are_one_name(name, "Zoë Núñez") for name in ("nezzo", "nunezzoeana", "Núñez, Zoë A.")]
    [True, True, True]
    >>> [are_one_name(name, "Ada Byron") for name in ("Ada King", "Team Ada", "byron")]
    [False, False, False]
    """
    ours, theirs = words_in(handed_in), words_in(in_gradebook)
    letters = sorted("".join(ours))
    only_ascii = words_in(in_gradebook.encode("ascii", "ignore").decode())
    return (
        letters in (sorted("".join(theirs)), sorted("".join(only_ascii)))
        or (len(ours) > 1 and set(ours) <= set(theirs))
        or (len(theirs) > 1 and set(theirs) <= set(ours))
        or (len(theirs) > len(ours) == 1 and all(word in ours[0] for word in theirs))
    )


def could_be_one_person(handed_in: str, in_gradebook: str) -> bool:
    """Two systems may know a person differently, as Bob Smith and Robert Smith, or B. S."""
    ours, theirs = words_in(handed_in), words_in(in_gradebook)
    initials = {word[0] for word in theirs}
    is_alike = set(ours) & set(theirs) or set(ours) <= initials
    return bool(is_alike) or are_one_name(handed_in, in_gradebook)
