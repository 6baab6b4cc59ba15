import time
from concurrent.futures import ThreadPoolExecutor

from grader.classroom.results.locking import claim


def test_commands_take_turns_and_leave_no_file(tmp_path):
    count = tmp_path / "count"
    count.write_text("0")

    def add_one(_):
        with claim(tmp_path, patience=60):
            before = int(count.read_text())
            time.sleep(0.001)
            count.write_text(str(before + 1))

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(add_one, range(120)))
    assert (count.read_text(), list(tmp_path.iterdir())) == ("120", [count])
