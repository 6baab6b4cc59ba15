"""Runs a built program on an input, and records what happens as a Transcript.

Start at runner.py, which offers two lanes. The terminal lane (terminal.py) starts a fresh process for each case and
answers it as a person would. It reaches the program through a Connection: pseudoterminal.py, pipes.py or
redirection.py. The warm lane (warm.py) puts many cases through one process, which is far quicker, and batches.py starts
another when that one ends. In both lanes, a launcher inside the sandbox sends the reports that wire.py describes.
"""
