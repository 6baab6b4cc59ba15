"""The names that an assignment file may use for languages and their constructs, gathered from the registry."""

from grader.engine.languages.registry import all_traits

SUFFIXES = {suffix: traits.name for traits in all_traits() for suffix in traits.suffixes}
CONSTRUCTS = {traits.name: traits.constructs for traits in all_traits()}
