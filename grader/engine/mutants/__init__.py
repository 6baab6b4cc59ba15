"""Programs with one edit: the model's mutants for an audit, a student's for a hint, and idle programs.

Start with editing.py for the kinds of edit, and edited_runs.py for how a worker tries them. Each language has a
package here, which mutators.py describes.
"""
