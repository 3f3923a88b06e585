import pytest

from katas.checking.describing.syntax_errors import UNKNOWN_CAUSE, advice

IF = "if a:\n  pass\n"


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("if x > 1\n  pass", "must end in a colon"),
        ("def f(x)\n  pass", "must end in a colon"),
        ("if ready(x)\n  pass", "must end in a colon"),
        (IF + "else\n  pass", "must end in a colon"),
        ("if x = 1:\n  pass", "write `==`"),
        ("while x = 1 or y = 2:\n  pass", "write `==`"),
        ("if x = 1:\n  pass\nelif x = 2:\n  pass", "One `=` gives"),
        ("x + 1 = y", "The left of `=`"),
        ("print len(x)", "round brackets"),
        ("print(Hello, world!)", "need quotes"),
        ("print(Hello!)", "need quotes"),
        ('print("a" x)', "Is a comma missing"),
        ("x = [1, 2\ny = 3", "The `[` that is marked has no closing"),
        ("x = (1, 2))", "no opening bracket"),
        ("x = [1, 2)", "while a `[` is still open"),
        ("s = 'it's'", "apostrophe"),
        ("count++", "`++` as `+= 1`"),
        ("if a =! b:\n  pass", "`=!` as `!=`"),
        ("if !a:\n  pass", "`!` as `not`"),
        ("if a && b:\n  pass", "`&&` as `and`"),
        ('if a == "&&"\n  pass', "must end in a colon"),
        ("// a comment", "`//` as `#`"),
        ("x = 7 // ", "A value is missing after `//`"),
        (IF + "else if b:\n  pass", "`else if` as `elif`"),
        (IF + "elseif b:\n  pass", "Did you mean `elif`?"),
        (IF + "else a > 1:\n  pass", "`else` takes no condition"),
        (IF + "elif:\n  pass", "`elif` needs a condition"),
        (IF + "x = 1\nelse:\n  pass", "This `else` has no `if`"),
        (IF + "x = 1\nelif b:\n  pass", "This `elif` has no `if`"),
        (IF + "elif b c:\n  pass", UNKNOWN_CAUSE),
        ("If x:\n  pass", "Did you mean `if`?"),
        ("if x AND y:\n  pass", "Did you mean `and`?"),
        ("def f():\n  retrun 1", "Did you mean `return`?"),
        ("if x > 1 and < 5:\n  pass", "in front of `<`"),
        ("my total = 3", "`my total` is two words"),
        ("class = 3", "`class` is one of Python's own words"),
        ("2nd = 3", "cannot start with a digit"),
        ("for i range(3):\n  pass", "`for item in items:`"),
        ("def f:\n  pass", "`def area(width, height):`"),
        ("def f(x):\n  return x:", "Only a line that begins a block"),
        ("return 1", "`return` works only inside a function"),
        ("break", "`break` works only inside a loop"),
        ("if x:\npass", "indent four more spaces"),
        ("x = 1\n  y = 2", "do not fit the lines above"),
        ("x = “a”", "curly quotes"),
        ('x = "C:\\Users"', "write two: `\\\\`"),
    ],
)
def test_a_line_that_cannot_be_read_is_told_its_own_cause(code, says):
    with pytest.raises(SyntaxError) as caught:
        compile(code, "task.py", "exec")
    assert says in advice(caught.value, code.split("\n"))
