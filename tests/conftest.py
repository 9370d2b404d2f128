import gc
import os

import pytest
from hypothesis import settings
from PySide6.QtCore import QLocale

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"  # For the windows that tests start as programs.
QLocale.setDefault(QLocale("en_GB"))

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def one_application(qapp):
    """An export would otherwise make a bare QGuiApplication, in which later tests could show no widget."""


@pytest.fixture(autouse=True)
def collect_garbage_on_the_gui_thread(request):
    """As the application does: a collection on a worker thread would destroy Qt objects there."""
    if "qtbot" not in request.fixturenames:
        yield
        return
    gc.disable()
    yield
    gc.collect()
    gc.enable()
