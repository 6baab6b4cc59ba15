"""A pip package that is made on the spot, so that a test of libraries needs no index."""

import zipfile

WHEEL = "tally-1.0-py3-none-any.whl"
TALLY = "calls = 0\ndef twice(n):\n    global calls\n    calls += 1\n    return 2 * n * calls\n"


def make_wheel(folder):
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        "tally.py": TALLY,
        "tally-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: tally\nVersion: 1.0\n",
        "tally-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "tally-1.0.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(folder / WHEEL, "w") as wheel:
        for name, text in files.items():
            wheel.writestr(zipfile.ZipInfo(name), text)
