import pytest
from gui_driver import dispose, keep_user_files_in, settle
from PySide6.QtCore import QThread

from boundarylab.gui.app import open_window


@pytest.fixture
def window(qtbot, tmp_path, monkeypatch):
    """The real window on its first scene, at rest. It must leave no thread behind."""
    keep_user_files_in(tmp_path, monkeypatch)
    window = open_window()
    window.activateWindow()
    settle(window)
    yield window
    window.session.close()
    assert not [thread for thread in window.findChildren(QThread) if thread.isRunning()]
    dispose(window)
