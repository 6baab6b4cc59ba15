"""The launcher of unit tests. It runs in the sandbox, with only the standard library and pytest.

Start with launcher.py. It imports with_pytest.py or with_unittest.py by name, and those report to outcome_rows.py.
guard.py watches for tampering.
"""
