"""Drives the daemon's web page in headless Chromium."""

import base64
import contextlib
import io
import socket
import threading
import time
import zipfile

import pytest
from harness import wait_until
from page_setup import start_chromium
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

DROP = """
const [selector, files] = arguments;
const dataTransfer = new DataTransfer();
for (const [name, base64] of files) {
  dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
}
document.querySelector(selector).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
"""

PASTE = """
const editor = document.querySelector(".CodeMirror").CodeMirror;
const clipboardData = new DataTransfer();
clipboardData.setData("text", arguments[0]);
editor.execCommand("selectAll");
editor.getInputField().dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
"""


def archive_of(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()


class Page:
    """Each method that looks for something waits for it."""

    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads
        self.run = driver.execute_script
        self.url = None
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})
        self.emulate()

    def emulate(self, width=1280, height=900, scheme="light"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        features = {"prefers-color-scheme": scheme, "prefers-reduced-motion": "reduce"}
        media = {"features": [{"name": name, "value": value} for name, value in features.items()]}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)

    def sign_in(self, daemon, url=None):
        self.url = url or daemon.url
        self.driver.get(f"{self.url}/#token={daemon.token}")
        self.sees("h1", "Problems")

    def visit(self, address):
        self.driver.get(f"{self.url}/#/{address}")

    def reload(self):
        self.driver.refresh()

    @property
    def address(self):
        return self.driver.current_url.partition("#/")[2]

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector)

    def rows(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((r) => [...r.cells].map((c) => c.innerText))"
        return [[" ".join(cell.split()) for cell in row] for row in self.run(script, f"{selector} tbody tr")]

    def until(self, condition):
        try:
            return wait_until(lambda: condition() or time.sleep(0.08), 120)
        except AssertionError:
            raise AssertionError(f"waited in vain at {self.address}:\n{self.texts('main')[0][:2000]}") from None

    def sees(self, selector, text=""):
        self.until(lambda: any(text in found for found in self.texts(selector)))

    def find(self, selector):
        self.sees(selector)
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, label):
        def clicked():
            path = f'(//a[@href]|//button[not(@aria-disabled)])[normalize-space()="{label}"]'
            with contextlib.suppress(NoSuchElementException, StaleElementReferenceException):
                element = self.driver.find_element(By.XPATH, path)
                # The driver would scroll it to beneath the bar.
                self.run("arguments[0].scrollIntoView({block: 'center'})", element)
                element.click()
                return True

        self.until(clicked)

    def press(self, *keys, holding=None):
        actions = ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def paste(self, text):
        self.sees(".CodeMirror")
        self.run(PASTE, text)

    @property
    def source(self):
        """What the editor holds."""
        return self.run("return arguments[0].CodeMirror.getValue()", self.find(".CodeMirror"))

    def drop(self, selector, files):
        self.sees(selector)
        self.run(DROP, selector, [(name, base64.b64encode(content).decode()) for name, content in files.items()])

    def download(self, label, name):
        self.click(label)
        file = self.downloads / name
        self.until(lambda: file.exists() and file.stat().st_size > 0)
        return file.read_bytes()

    def faults(self):
        """Exceptions and breaches of the Content-Security-Policy. Tests cause failed API calls on purpose."""
        entries = self.driver.get_log("browser")
        return [e["message"] for e in entries if not (e["source"] == "network" and "/api/" in e["message"])]


class Relay:
    """A port that passes connections on to a daemon, and can cut them as a network would."""

    def __init__(self, port):
        self.port = port
        self.up = True
        self.sockets = []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                far = socket.create_connection(("127.0.0.1", self.port))
                self.sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self.carry, args=ends, daemon=True).start()

    def carry(self, source, sink):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and self.up:
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        self.up = False
        for end in self.sockets:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self.listener.shutdown(socket.SHUT_RDWR)
        for end in [self.listener, *self.sockets]:
            end.close()


@pytest.fixture(scope="module")
def chromium():
    try:
        driver = start_chromium()
    except FileNotFoundError as missing:
        pytest.skip(str(missing))
    yield driver
    driver.quit()


@pytest.fixture
def page(chromium, services, home):
    """It takes `services` so as to leave the page before the daemon ends."""
    page = Page(chromium, home / "downloads")
    yield page
    page.run("if (location.protocol === 'http:') { localStorage.clear(); sessionStorage.clear(); }")
    chromium.get("about:blank")
    faults = page.faults()
    assert not faults, faults
