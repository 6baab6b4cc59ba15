"""From a job to its evidence: finding one submission's program, running its cases, and recording what came of them.

Start with judge.py, which takes these steps:

    choose the program     part_files, assembly, candidates, entry_choice, stand_ins, no_own_work
    build and confine it   compartments, runners, data_files, under_test
    run the cases          case_runs, scheduler, attempts, outcomes, standing, warm_passes, input_end
    record the evidence    summary, diagnosis, first_misses, misgivings

one_case.py runs a single case, and workbench.py serves the kinds that look at a hand-in as a whole.
"""
