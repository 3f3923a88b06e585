"""Someone using the site, by the names and roles that a screen reader would give them."""

from tests.built_in import find_kata

PATIENCE_MS = 180_000  # Never a target: a busy machine must not fail a test.
ALL_MOUNTED = """!document.querySelector("meta[name=kata-runtime]") || !document.querySelector(
    ":is(.kata-editor, .blackjack-table):not(.live), .my-work:empty, " +
    ".course-map:not(:has(progress))"
)"""


def words(text):
    """Text with its layout left out. A page shows `code` in another font, without the backticks."""
    return " ".join(text.replace("`", "").split())


class Reader:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        page.set_default_timeout(PATIENCE_MS)

    def visit(self, path=""):
        self.page.goto(self.address + path)
        self.page.wait_for_function(ALL_MOUNTED)
        return self

    def open(self, name):
        self.page.goto(f"{self.address}katas/{find_kata(name).slug}/")
        self.editor.wait_for()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """Press a button, and wait until whatever that began has finished."""
        self.button(name).click()
        self.wait()

    def wait(self):
        self.page.wait_for_function("!document.querySelector('button[aria-disabled=true]')")

    @property
    def editor(self):
        return self.page.get_by_role("textbox", name="Your code for")

    @property
    def code(self):
        """What the editor shows. CodeMirror draws only the lines in view, so keep it short."""
        return self.editor.evaluate(
            "box => box.value ?? [...box.children].map(line => line.textContent).join('\\n')"
        )

    def write(self, code):
        self.editor.click()
        self.page.locator(".cm-content").wait_for()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def run(self, code=None):
        """The verdict's words."""
        if code is not None:
            self.write(code)
        self.press("Run")
        assert not self.said, self.said
        return self.verdict

    @property
    def verdict(self):
        return words(self.page.locator(".verdict").inner_text())

    @property
    def said(self):
        return words(" ".join(self.page.locator(".md-content [role=status]").all_inner_texts()))

    @property
    def warning(self):
        return self.page.get_by_role("alert").inner_text()

    @property
    def standing(self):
        return self.page.locator(".kata-editor .standing").inner_text()

    @property
    def hints(self):
        return [words(text) for text in self.page.locator(".hint").all_inner_texts()]

    def download(self, path):
        with self.page.expect_download() as download:
            self.press("Download my work")
        download.value.save_as(path)
        return path

    def load(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.button("Load a zip").click()
        chooser.value.set_files(path)
        self.page.wait_for_function(
            "/[.]$/.test(document.querySelector('.transfer .status').textContent)"
        )
        return self.said
