import pytest

from grader.base.disk.whole_files import replacing


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    path = tmp_path / "new folder" / "file"
    with replacing(path) as file:
        file.write(b"first")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half of the second")
        raise KeyboardInterrupt
    assert [(left.name, left.read_bytes()) for left in path.parent.iterdir()] == [("file", b"first")]
