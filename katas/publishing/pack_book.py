"""The pages of a site for someone's own pack, as a MkDocs project that borrows our theme.

What is published is chosen from a list, so a private test stays behind whatever it is called.
"""

import json
import re
from pathlib import PurePosixPath
from string import Template
from textwrap import indent

from katas.files.archive_writing import Files, files_in, zip_bytes
from katas.files.locations import SITE_CONFIG
from katas.pack import settings
from katas.pack.course import Course, Kata
from katas.pack.folder import CodeFolder
from katas.pack.handout import PICTURES, handout_files
from katas.pack.walkthrough import WALKTHROUGH, before_spoilers

DOCS = SITE_CONFIG.with_name("docs")

HOME = Template("""\
# $title

Each step of this course is a **kata**: a few small tasks, and rules that check your code and say
what is wrong with it. You need nothing but [this browser](browser.md).

[Start kata $number]($first){ .md-button .md-button--primary }

<div class="course-map"></div>

## Working in a terminal

You can also use your own editor, with Python 3.11 or newer.

<div class="get-the-project"></div>

Then unzip [the course](handout.zip) into a folder called `handout`, and start:

```sh
kata init workspace --course handout && kata
```
""")

KATA = Template("""\
# $title

$teaching

## Your turn

Your file is `$name.py`.

$tasks

<div class="kata-editor" data-kata="$name">In a terminal, run <code>kata watch $name</code>.</div>

$spoilers
""")


def published_files(course: Course) -> Files:
    """A handout as it is. A whole pack adds what stand-ins, known mistakes and the hunt need."""
    files = handout_files(course)
    if course.is_handout:
        return files
    files[settings.FILE] = files[settings.FILE].replace(b"\nhandout = true", b"")
    for kata in course:
        texts = {name: kata.optional_text(name) for name in ("mistakes.toml", "another_way.py")}
        files |= {f"{kata.slug}/{name}": text.encode() for name, text in texts.items() if text}
        modules = CodeFolder(course.solutions).contents(kata) if course.solutions else {}
        files |= {
            f"solutions/{n.replace('.', '/')}.py": code for n, code in modules.items() if code
        }
    return files


def book_files(course: Course) -> Files:
    """`mkdocs.yml`, the `docs` that it builds, and the `pack` that their snippets may quote."""
    first, published = course.katas[0], published_files(course)
    home = HOME.substitute(title=course.title, number=f"{first.number:02}", first=_path(first))
    # The rest of our manual is not in this site, so links to it become plain text.
    manual = re.sub(
        r"\[([^]]+)\]\([^)]*\.md[^)]*\)", r"\1", (DOCS / "browser.md").read_text("utf-8")
    )
    pages = {"index.md": home, "browser.md": manual} | {_path(k): _page(k) for k in course}
    files = {f"docs/{name}": text.encode() for name, text in pages.items()}
    files["docs/handout.zip"] = zip_bytes(handout_files(course))
    for folder in ("scripts", "styles", "theme"):
        files |= files_in(DOCS / folder, f"docs/{folder}")
    for kata in course:
        for file in kata.folder.iterdir():
            if file.suffix.lower() in PICTURES and f"({file.name}" in pages[_path(kata)]:
                files[f"docs/katas/{kata.slug}/{file.name}"] = file.read_bytes()
    config = {
        "INHERIT": str(SITE_CONFIG),
        "site_name": course.title,
        "site_description": course.title,
        "theme": {"icon": {"logo": "material/language-python"}},
        "nav": [{"Home": "index.md"}, {"Katas": list(map(_path, course))}, "browser.md"],
    }
    files["mkdocs.yml"] = json.dumps(config, ensure_ascii=False).encode()  # JSON is also YAML.
    return files | {f"pack/{name}": content for name, content in published.items()}


def _path(kata: Kata) -> str:
    return str(PurePosixPath("katas", kata.slug, "index.md"))


def _page(kata: Kata) -> str:
    teaching = before_spoilers(kata)
    spoilers = kata.optional_text(WALKTHROUGH).removeprefix(teaching).partition("\n")[2].strip()
    if kata.solution and not spoilers:
        spoilers = f"````python\n{kata.solution.text}\n````"
    if spoilers:  # They are folded away, and search leaves out whatever is under this heading.
        heading = "## After you have tried { data-search-exclude }"
        spoilers = f'{heading}\n\n??? success "The solution"\n\n{indent(spoilers, "    ")}'
    return KATA.substitute(
        title=f"{kata.number:02} {kata.title}",
        teaching=re.sub(r"\A\s*# .*\n", "", teaching),
        name=kata.name,
        tasks=kata.task_text.partition("\n")[2],
        spoilers=spoilers,
    )
