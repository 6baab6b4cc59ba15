"""Where jobs run, and the cache that spares running them again.

Start at protocol.py, which defines Workers and its simplest form, ThisProcess. pool.py spreads jobs over processes on
this machine, and cluster.py over other machines. All three call `work_on`, in work.py, for each job.
"""
