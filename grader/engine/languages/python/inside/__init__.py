"""The launchers, which run in the student's process. They import little, since each import delays every run."""
