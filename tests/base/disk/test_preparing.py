import pytest

from grader.base.disk.prepared_folders import prepare_once


def test_a_folder_is_filled_once(tmp_path):
    fills = []
    for _ in range(2):
        prepare_once(tmp_path / "kit", lambda: fills.append("filled"))
    assert fills == ["filled"]


def test_a_damaged_folder_is_filled_again_until_that_succeeds(tmp_path):
    folder, fills = tmp_path / "kit", []

    def fail():
        raise OSError("the disk is full")

    prepare_once(folder, lambda: fills.append("first"))
    with pytest.raises(OSError):
        prepare_once(folder, fail, is_intact=lambda: False)
    prepare_once(folder, lambda: fills.append("again"))
    assert fills == ["first", "again"]
