"""What to question on a line, for each kind of edit that can mend it. None gives the mend away.

In a sentence, `{0}` is the learner's own text that the edit replaces, and `{1}` says where.
"""

from enum import Enum


class Ask(Enum):
    """A kind of fault in a few words, and the sentence for it."""

    COMPARISON = "a wrong comparison", "Check the comparison `{0}`. Is that the right sign?"
    AMONG = (
        "comparing with a whole collection",
        "`{0}` compares with the whole of its right side. Do you mean to look among its items?",
    )
    OPERATOR = "a wrong operator", "Check the operator in `{0}`."
    SIGN = "a wrong operator", "Check the operator in front of the `=`."
    GROUPING = "brackets in the wrong place", "Check which part of `{0}` is worked out first."
    JOINING = "`and` for `or`", "Check how `{0}` joins its conditions: must all hold, or just one?"
    EACH_SIDE = "half a comparison", "In `{0}`, each side needs a whole comparison of its own."
    OPPOSITE = "the opposite condition", "`{0}` is the wrong way round."
    CONDITION = "a wrong condition", "The condition `{0}` is not the right question to ask here."
    TOO_WIDE = "a condition that is too wide", "`{0}` is true in a case where it should not be."
    TOO_NARROW = (
        "a condition that is too narrow",
        "`{0}` is false in a case where it should be true.",
    )
    NUMBER = "a wrong number", "Check the number {0}."
    OFF_BY_ONE = "off by one", "`{0}` is off by one."
    VALUE = "a wrong value", "Check the value `{0}`."
    FIXED = "a fixed answer", "This line always gives `{0}`, which is wrong here. When is it right?"
    NAME = "a wrong name", "Check `{0}`. Is that the value that you mean here?"
    FUNCTION = "the wrong function", "Check what `{0}` does. Is it the right one for this job?"
    NOT_CALLED = "a function that is not called", "`{0}` is a function, and is never called here."
    ORDER = "values in the wrong order", "Check the order of the values in `{0}`."
    ARGUMENTS = "wrong arguments", "Check what `{0}` is given. Something more is needed."
    TOO_MUCH = "a part that does harm", "Check the part `{0}`{1}. Is it right? Is it needed?"
    KIND = "a value of the wrong kind", "`{0}` is not the kind of value that is needed here."
    QUOTED = "quotes around a name or a number", "`{0}` is just text. Should it have those quotes?"
    WHOLE = "a whole collection in place of an item", "Only a part of `{0}` is needed here."
    ONE_ITEM = "an item in place of a list", "`{0}` is one item. Is a list of items needed here?"
    EACH_PART = "comparing whole values", "`{0}` compares the whole values. Is only a part meant?"
    ERROR = "the wrong kind of error", "Check the kind of error. Is it really `{0}`?"
    PART = "the wrong part", "Check which part `{0}` takes. Positions count from 0."
    POSITION = "a position in place of an item", "`{0}` is a position here, and not an item."
    POSITIONS = "positions in place of items", "`{0}` gives the positions 0, 1, 2, not the items."
    ITEMS = (
        "items in place of positions",
        "This loop gives the items of `{0}`, not their positions.",
    )
    NOT_A_COPY = "changing a list that is shared", "This uses `{0}` itself. Is a copy needed?"
    UNFINISHED = "a step that is left out", "`{0}` needs one more step before it is used here."
    ENTRY = "a missing entry", "An entry is missing from this collection."
    EXPRESSION = "a wrong expression", "`{0}` does not work out the value that is needed here."
    STATEMENT = "a line that does the wrong thing", "This line does not do what is needed here."
    ONCE = "`if` for a loop", "This `if` acts at most once. Does it need to repeat?"
    REPEATS = "a loop for `if`", "This `while` repeats. Should it act only once?"
    BRANCHES = "`if` for `elif`", "Check how this line joins the `if` above it: can both apply?"
    ASSIGNMENT = "`=` for `+=`", "Should this line replace the old value, or build on it?"
    RESULT = "a result that is dropped", "This line works out a value, and nothing keeps it."
    LEAVING = "leaving in the wrong way", "Check the word `{0}`. What should happen next?"
    NEEDLESS = "a line that does harm", "This line does harm here. Is it needed?"
    TOO_DEEP = (
        "wrong indentation",
        "Check this line's indentation: it is inside the {1}. Should it be?",
    )
    TOO_SHALLOW = (
        "wrong indentation",
        "Check this line's indentation: it is outside the {1}. Should it be?",
    )
    NOT_RESET = (
        "a variable that is not started afresh",
        "This line runs only once, before the {1}. So `{0}` keeps its value from one time round to "
        "the next. Should it start afresh each time?",
    )
    TOO_EARLY = "lines in the wrong order", "Check the order: this line comes too early."
    PARAMETERS = "wrong parameters", "Check the parameters of this function."
    DEFAULT = "a shared default", "A default value is made only once, and every call shares it."
    MISSING_CASE = "a case that is not handled", "A check for this case is missing {1}."
    MISSING_RETURN = "a missing `return`", "A `return` is missing {1}."
    MISSING_VALUE = "a variable that is not updated", "`{0}` needs a new value {1}."
    MISSING_STEP = "a missing step", "A step is missing {1}."

    def __init__(self, topic: str, wording: str) -> None:
        self.topic, self._wording = topic, wording

    def sentence(self, part: str, where: str) -> str:
        if len(part) > 50 and self._wording.startswith("`{0}`"):
            return self._wording.replace("`{0}`", "The long value on this line").format(part, where)
        return self._wording.format(part if len(part) <= 50 else f"{part[:46]} ...", where)
