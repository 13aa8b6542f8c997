"""What the web page's tests and its benchmark both need: a browser, and a long history."""

import os
import shutil
import sqlite3

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--lang=en-US",
]


def start_chromium() -> webdriver.Chrome:
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not browser or not driver:
        raise FileNotFoundError("chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.arguments.extend(FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []))
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(driver), options=options)


def multiply_results(database: sqlite3.Connection, total: int) -> None:
    """Copies the one result; the copy number N is called N.c, and each thousandth is a TLE of "rare"."""
    changed = {
        "seq": "n",
        "id": "printf('%024x', n)",
        "name": "n || '.c'",
        "verdict": "iif(n % 1000, 'AC', 'TLE')",
        "participant": "iif(n % 1000, '', 'rare')",
    }
    columns = ", ".join(changed.get(row[1], row[1]) for row in database.execute("PRAGMA table_info(jobs)"))
    numbers = f"WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {total})"
    with database:
        database.execute(f"{numbers} INSERT INTO jobs SELECT {columns} FROM numbers, jobs")
