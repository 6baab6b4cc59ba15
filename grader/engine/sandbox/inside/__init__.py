"""The warden, which runs in the sandbox beside student code. It may import only the standard library and this package.

Start at warden.py. confinement.py puts each run behind Landlock and seccomp, and clerk.py answers the few system calls
that those cannot judge.
"""
