import getpass
import mimetypes
import os
import platform
import subprocess
import uuid

word = getpass.getpass("")
assert getpass.getuser() and platform.system() and os.cpu_count() and uuid.uuid4()
assert mimetypes.guess_type("page.html")[0] == "text/html"
print(subprocess.run("sort | cat", shell=True, input=word, capture_output=True, text=True, check=True).stdout)
