"""Fixtures for tests that drive the built program. GRADER_BUILD names the build folder."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from harness import BUILD, Grader, cache_for_build, ordinary_user, run_set_up


def pytest_sessionstart(session):
    """However pytest was started, the program is first brought up to date."""
    if not hasattr(session.config, "workerinput"):
        run_set_up("build_product")


def scratch_folder():
    """Outside pytest's own temporary folder, which other users cannot enter."""
    folder = Path(tempfile.mkdtemp(prefix="e2e-"))
    folder.chmod(0o755)
    return folder


@pytest.fixture(scope="session")
def shared_folder():
    folder = scratch_folder()
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def shared_cache():
    """Kept from run to run of one build, so that the problems are prepared and the headers precompiled once."""
    return cache_for_build(BUILD, Path(os.environ.get("GRADER_TEST_CACHE") or BUILD / "test-cache"))


@pytest.fixture
def home():
    folder = scratch_folder()
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def grader(home, shared_cache):
    """The program, run as the current user in a new home and working folder, with the shared cache."""
    return Grader(BUILD, home, shared_cache)


@pytest.fixture
def cold_grader(home):
    """The same with an empty cache of its own."""
    return Grader(BUILD, home, home / "cache")


@pytest.fixture(scope="session")
def public_prefix(shared_folder):
    """A copy of the built product that every user can read, wherever the checkout is."""
    prefix = shared_folder / "prefix"
    for part in ("bin", "libexec", "share"):
        shutil.copytree(BUILD / part, prefix / part)
    return prefix


@pytest.fixture
def user_grader(home, shared_folder, shared_cache, request):
    """The program, run by an ordinary user: the current one, or else `nobody`."""
    if os.geteuid() != 0:
        return Grader(BUILD, home, shared_cache)
    user = ordinary_user()
    cache = shared_folder / "user-cache"
    cache.mkdir(exist_ok=True)
    for folder in (cache, home):
        os.chown(folder, user.pw_uid, user.pw_gid)
    return Grader(request.getfixturevalue("public_prefix"), home, cache, user)
