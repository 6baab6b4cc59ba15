"""What one student is told, as text and as a record of results.json.

Start with text.py. secrecy.py takes out what a student may not see, and records.py has the stored form.
"""
