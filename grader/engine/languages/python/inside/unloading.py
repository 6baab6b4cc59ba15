"""Letting go of the student's modules after a case of the warm lane, so that the next case loads them afresh."""

import _thread
import gc
import sys

from .own_modules import real_path
from .program import LoadedProgram

# The modules that are not the student's. They stay from case to case.
_library: set[str] = set()


def keep_loaded() -> None:
    """Marks every module that is loaded as the library's, to stay from case to case.

    The collector then passes over their objects, and so is cheap after each case.
    """
    _library.clear()
    _library.update(sys.modules)
    gc.freeze()


def let_go(program: LoadedProgram) -> None:
    """Drops everything that leads to the program's objects, and collects them."""
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    # The collector walks through a large table twice. Emptying the modules frees it at once, where no code can tell.
    may_empty = not program.has_finalizers and not _thread._count()
    for name in _own_modules(program):
        if may_empty:
            getattr(sys.modules[name], "__dict__", {}).clear()
        del sys.modules[name]
    # The caches behind annotations such as List[Node] hold the program's classes.
    for clear_cache in getattr(sys.modules.get("typing"), "_cleanups", ()):
        clear_cache()
    gc.collect()
    if len(sys.modules) != len(_library):
        keep_loaded()


def _own_modules(program: LoadedProgram) -> list[str]:
    main = [program.module_name] if program.module_name in sys.modules else []
    if len(sys.modules) == len(_library) + len(main):
        return main
    imported = [name for name in sys.modules if name not in _library and name not in main]
    return main + [name for name in imported if _lies_in(program.root, sys.modules[name])]


def _lies_in(folder: str, module: object) -> bool:
    """Whether a module was loaded from this folder.

    A folder of modules has no file, only a path, and asking for that fails once its parent is gone.
    """
    try:
        places = (real_path(module), *getattr(module, "__path__", ()))
    except KeyError:
        return True
    return any(str(place).startswith(folder) for place in places)
