"""Comparing what a program printed, wrote or returned with what is expected. The checks are made of this."""
