import logging
import os
import shutil
import sqlite3
import stat
import tempfile
import zipfile
from pathlib import Path

Path("notes").mkdir()
Path("notes/word.txt").write_text(input() + "!")
os.truncate("notes/word.txt", 4)
os.chmod("notes/word.txt", 0o640)
os.utime("notes/word.txt", (10**9, 10**9))
os.chown("notes/word.txt", os.getuid(), -1)
os.symlink("word.txt", "notes/link")
shutil.copytree("notes", "backup", symlinks=True)
copied = os.stat(shutil.copy2("backup/link", "copy.txt"))
assert (stat.S_IMODE(copied.st_mode), copied.st_mtime) == (0o640, 10**9)
Path("copy.txt").touch()
assert os.stat("copy.txt").st_mtime > 10**9
shutil.rmtree("notes")
try:
    os.chmod("missing.txt", 0o600)
except FileNotFoundError:
    logging.basicConfig(filename="log.txt")
    logging.warning("as expected")
assert "as expected" in Path("log.txt").read_text()

with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile() as spare:
    os.fchmod(spare.fileno(), 0o400)
    assert stat.S_IMODE(os.stat(spare.name).st_mode) == 0o400
    archive = zipfile.ZipFile(shutil.make_archive(f"{folder}/all", "zip", "backup"))
    database = sqlite3.connect("words.db")
    database.execute("pragma journal_mode = wal")
    database.execute("create table words (word)")
    database.execute("insert into words values (?)", [archive.read("word.txt").decode()])
    database.commit()
    print(*database.execute("select word from words").fetchone())
