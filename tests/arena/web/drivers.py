"""A real `plyworks web`, and a person at a real browser."""

import http.client
import json
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.arena.seventh import PLYWORKS, environment

FLAGS = "disable-gpu disable-quic no-first-run"
FLAGS += " disable-background-networking disable-component-update disable-sync"


def launch_chromium(playwright):
    flags = [f"--{flag}" for flag in FLAGS.split()]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


class Server:
    def __enter__(self):
        command = [*PLYWORKS, "web", "--port", "0", "--no-browser"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, env=environment(), text=True, **pipes)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())[1])
        self.address = f"http://127.0.0.1:{self.port}"
        return self

    def __exit__(self, *details):
        self.process.terminate()
        assert self.process.communicate(timeout=20)[0] == ""

    def request(self, path, body=None, **headers):
        """The status, and the answer: parsed if it is JSON."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, data, headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        return response.status, json.loads(text) if "json" in response.getheader("content-type", "") else text

    def engines(self):
        """The process ids of its children."""
        if not Path("/proc/self/stat").exists():
            pytest.skip("needs /proc to see child processes")
        children = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                if int(stat.read_text().rpartition(")")[2].split()[1]) == self.process.pid:
                    children.append(int(stat.parent.name))
            except OSError:
                continue
        return children


class Visitor:
    def __init__(self, browser, server, game="checkers", beside=None, script=None, **context):
        """`beside` is a visitor whose browser this is another tab of. `script` runs before the page's own."""
        self.page = (beside.page.context if beside else browser.new_context(**context)).new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda r: server.address in r.url or self.errors.append(r.url))
        if script:
            self.page.add_init_script(script)
        self.page.goto(f"{server.address}/#{game}")
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        self.page.wait_for_function("() => document.body.ariaBusy === 'false'", polling=15)

    def press(self, selector):
        self.page.locator(selector).click(force=True)
        self.settle()

    def choose(self, **choices):
        for name, value in choices.items():
            self.page.select_option("#" + name.replace("_", "-"), str(value), force=True)
            self.settle()

    def open(self, game):
        self.page.locator(f"nav a[href='#{game}']").click(force=True)
        self.page.wait_for_selector(f"#board.{game}")
        self.settle()

    def start(self, game, position="", **options):
        """A new game between two people."""
        self.open(game)
        self.choose(style_0="human", style_1="human")
        self.press("#new")
        for name, value in options.items():
            control = self.page.locator(f"#options [name='{name}']")
            (control.fill if isinstance(value, int) else control.select_option)(str(value))
        if position:
            self.page.fill("#start", position)
        self.press("#begin")

    def engine(self, side, style="best"):
        self.choose(**{f"seconds_{side}": 0.05, f"level_{side}": 20, f"style_{side}": style})

    def new_game(self, game, **choices):
        """Chooses side, level or clock in the dialog."""
        self.open(game)
        self.press("#new")
        self.choose(**{f"setup_{name}": value for name, value in choices.items()})
        self.press("#begin")

    def notice(self):
        return self.page.wait_for_selector("#notice").text_content()

    def answer(self, agreed):
        """Answers the question that is open, and returns it."""
        question = self.page.wait_for_selector("#confirm[open] h2").text_content()
        self.page.evaluate("""() => void (window.answered = new Promise(
            done => document.querySelector("#confirm").addEventListener("close", done)))""")
        self.page.click("#confirm .danger" if agreed else "#confirm [autofocus]", force=True)
        self.page.evaluate("answered.then(() => null)")
        self.settle()
        return question

    def place(self, square):
        box = self.page.evaluate(
            "name => document.querySelector(`[data-square=${name}]`).getBoundingClientRect().toJSON()", square
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, squares):
        for square in squares.split():
            self.page.mouse.click(*self.place(square))
            self.settle()

    def hover(self, square):
        self.page.mouse.move(*self.place(square))

    def drag(self, start, end):
        self.hover(start)
        self.page.mouse.down()
        self.page.mouse.move(*self.place(end), steps=2)
        self.page.mouse.up()
        self.settle()

    def upload(self, name, data):
        self.page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})

    def load(self, name, text):
        """Opens a file of one game."""
        with self.page.expect_response("**/api/view"):
            self.upload(name, text.encode())
        self.settle()

    def save(self):
        with self.page.expect_download() as download:
            self.press("#save")
        return Path(download.value.path()).read_text(encoding="utf-8")

    def type(self, moves):
        for move in moves.split():
            self.page.fill("#typed", move)
            self.page.press("#typed", "Enter")
            self.settle()

    def keys(self, names):
        self.page.evaluate("document.activeElement.blur()")
        for name in names.split():
            self.page.keyboard.press(name)
            self.settle()

    def go_to(self, label):
        self.press(f".move:has(.label:text-is('{label}')) >> nth=0")

    def count(self, selector):
        return self.page.locator(selector).count()

    def text(self, selector):
        return self.page.text_content(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def moves(self, at_least=0):
        """The main line."""
        if at_least:
            self.page.wait_for_selector(f"#moves > .move >> nth={at_least - 1}")
        return self.texts("#moves > .move .label")

    def variations(self):
        return self.texts(".variation .label")

    def current(self):
        return self.text(".move[aria-current] .label")

    def earlier(self):
        """Opens the list of games, and gives their lengths."""
        self.press("#stored")
        self.page.wait_for_selector("#earlier[open]")
        return [int(text.split()[0]) for text in self.texts("#earlier-list small")]

    def pieces(self):
        return set(
            self.page.locator("[data-piece]").evaluate_all("all => all.map(node => node.dataset.piece)")
        )
