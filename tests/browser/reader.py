"""Someone using the site, by the names and roles that a screen reader would give them."""

import re
from contextlib import contextmanager

from tests.built_in import find_kata

PATIENCE_MS = 120_000  # Never a target: a busy machine must not fail a test.
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 844}
NO_WORKERS = "Worker = class extends EventTarget { postMessage() {} };"
FOLDED = "The lines before"
ALL_MOUNTED = """!document.querySelector("meta[name=kata-runtime]") || !document.querySelector(
    ":is(.kata-editor, .blackjack-table):not(.live), .my-work:empty, " +
    ".workbench:not([hidden]):empty, " +
    ".course-map:not(:has(progress))"
)"""

# CodeMirror draws only the lines that are in view, so it is asked for the text.
EDITORS_TEXT = """async (box, address) => {
    const { tools } = document.querySelector("meta[name=kata-runtime]").dataset;
    const { EditorView } = await import(`${address}${tools}/codemirror.js`);
    return EditorView.findFromDOM(box).state.doc.toString();
}"""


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
        self.wait_until(ALL_MOUNTED)
        return self

    def open(self, name):
        return self.open_at(f"katas/{find_kata(name).slug}/")

    def open_at(self, path):
        self.page.goto(self.address + path)
        self.wait_until("document.querySelector('.workbench h1')")
        return self

    def without_python(self):
        """From the next page on, for a reader who runs nothing more."""
        self.page.add_init_script(NO_WORKERS)
        return self

    def set_the_clock(self, milliseconds):
        self.page.evaluate("time => void (Date.now = () => time)", milliseconds)

    def forget_everything(self):
        self.page.bring_to_front()
        self.page.set_viewport_size(LAPTOP)
        for _ in range(2):  # The first time, the page rescues what it typed.
            self.page.evaluate("localStorage.clear(), dispatchEvent(new Event('storage'))")
        self.choose("Verdict").page.get_by_role("tab", name=".py").first.click()
        return self

    @property
    def scripts(self):
        """The address of the scripts' folder."""
        main = self.page.locator("script[src$='/main.js']")
        return main.evaluate("script => new URL('.', script.src).href")

    def new_tab(self):
        """It is in a process of its own, as a real one would be, and is only for typing in."""
        return Reader(self.page.context.new_page(), self.address).without_python()

    def choose(self, tab):
        self.page.get_by_role("tab", name=tab, exact=True).click()
        self.wait()
        return self

    def button(self, name):
        """Looking for it by its role would take twice as long."""
        return self.page.locator("button:visible", has_text=re.compile(f"^{re.escape(name)}$"))

    def press(self, name):
        """Press a button, and wait until whatever that began has finished."""
        self.page.bring_to_front()  # Behind another window, it would draw once a second.
        self.button(name).click()
        self.wait()

    def tab_to(self, target, key="Tab"):
        target = target.element_handle()
        for _ in range(200):
            if target.evaluate("target => target === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {target}.")

    def wait(self):
        self.wait_until("!document.querySelector('[aria-disabled=true], [aria-busy=true]')")

    def wait_until(self, script):
        """Looking in every frame, as Playwright would, keeps the browser busy drawing."""
        self.page.wait_for_function(script, polling=30)

    @property
    def editor(self):
        return self.page.locator(".editor[data-chosen=true] [role=textbox][aria-label^=Your]")

    @property
    def code(self):
        return self.editor.evaluate(EDITORS_TEXT, self.address)

    def wait_for_code(self, code):
        """Another tab's change takes a moment to arrive."""
        self.editor.evaluate(
            f"""async (box, [address, code]) => {{
                for (let tries = 0; await ({EDITORS_TEXT})(box, address) !== code; tries++) {{
                    if (tries > {PATIENCE_MS} / 20) throw new Error(`It never shows ${{code}}`);
                    await new Promise(later => setTimeout(later, 20));
                }}
            }}""",
            [self.address, code],
        )

    def write(self, code):
        self.page.bring_to_front()
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def store(self, name, code):
        """As if it had been typed on that kata's page."""
        script = "async ([at, ...details]) => (await import(`${at}work.js`)).edit(...details)"
        self.page.evaluate(script, [self.scripts, name, code])

    def run(self, code=None):
        """The verdict's words."""
        if code is not None:
            self.write(code)
        self.press("Run")
        assert not self.said, self.said
        return self.verdict

    @property
    def verdict(self):
        return words(self.page.locator(".verdict:visible").inner_text().replace(FOLDED, ""))

    @property
    def said(self):
        return words(" ".join(self.page.locator("main [role=status]:visible").all_inner_texts()))

    @property
    def warning(self):
        return self.page.locator(".storage-warning").first.inner_text()

    @property
    def standing(self):
        return self.page.locator(".workbench .standing").inner_text()

    @property
    def hints(self):
        return [words(text) for text in self.page.locator(".hint:visible").all_inner_texts()]

    def text_of(self, selector):
        return words(" ".join(self.page.locator(f"{selector}:visible").all_inner_texts()))

    def try_out(self, typed=None):
        """What the prompt answers."""
        self.choose("Try a call")
        if typed is not None:
            self.page.get_by_role("textbox", name="Python to try").fill(typed)
        self.press("Try it")
        return self.text_of(".entry:last-child > :not(pre)")

    @contextmanager
    def in_my_work(self):
        self.button("My work").click()
        yield self.page.get_by_role("dialog")
        self.button("Close").click()

    def earlier_versions(self):
        with self.in_my_work() as dialog:
            return dialog.locator(".version pre").all_text_contents()

    def bring_back(self, text):
        with self.in_my_work() as dialog:
            version = dialog.locator(".version", has_text=text).first
            version.locator("summary").click()
            version.get_by_role("button", name="Bring it back").click()

    def download(self, path):
        with self.in_my_work(), self.page.expect_download() as download:
            self.press("Download my work")
        download.value.save_as(path)
        return path

    def load(self, path):
        with self.in_my_work() as dialog:
            dialog.locator("input[type=file]").set_input_files(path)
            self.wait_until("/[.]$/.test(document.querySelector('.transfer .status').textContent)")
            return self.text_of(".transfer .status")
