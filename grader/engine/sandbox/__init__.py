"""Isolation and limits around every build and run.

Start at box.py: a Box is one sandbox, in which programs are started, measured and stopped. permission.py decides
whether code needs a sandbox, probing.py finds a kind that works on this machine, and isolation.py says what each kind
lets a program see. meter.py holds a run to its limits.

A box leaves the work to a Supervisor. Usually that is a WardenLink, which talks to the warden: the grader's own program
within the sandbox, whose code is in inside/. On Windows it is a DirectSupervisor, which gives no isolation. service.py,
resident.py and tool.py run programs that need no terminal, such as compilers and linters.
"""
