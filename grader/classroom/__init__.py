"""Everything about a whole class: from a platform's download to the upload for its gradebook.

Start with `whole_class.py`, which is `grader grade`. It reads the hand-ins (`download/`), finds whose they are
(`people/`), grades them and stores the grades (`results/`). `reports/`, `pages/` and `desk/` show the stored grades,
and `export/` sends them back. `platforms/` and `sheets/` know the files that come in and go out.
"""
