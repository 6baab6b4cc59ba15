"""Runs under compare50's Python. For each class on standard input, prints its first pairs: as many as the argument.

One process serves all the classes, and no pages are made, since starting up and rendering take most of its time.
"""

import json
import sys

from compare50 import _api, _data, passes  # type: ignore[import-not-found]
from compare50.__main__ import SubmissionFactory  # type: ignore[import-not-found]

_api.Executor = _api.FauxExecutor
for line in sys.stdin:
    with _api.progress_bar("", disable=True):
        hand_ins = SubmissionFactory().get_all(json.loads(line), _data.Preprocessor(passes.structure.preprocessors))
        scores = _api.rank(list(hand_ins), [], set(), passes.structure, n=int(sys.argv[1]))
    print(json.dumps([[str(score.sub_a.path), str(score.sub_b.path)] for score in scores]))
