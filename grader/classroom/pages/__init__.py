"""The HTML pages: the class's, each student's, the two of `grader review`, and the page of similar pairs.

A page is a single file that opens from disk and asks the network for nothing; only the desk's pages talk to a server.
Start with `pages.py`, which gathers what the templates in `templates/` show. `rendering.py` fills them in, and most
other modules work out one section of a page.
"""
