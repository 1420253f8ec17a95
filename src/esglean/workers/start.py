"""The script that a worker runs. Its arguments are the caller's import path."""

import sys

if __name__ == "__main__":
    sys.path[:] = sys.argv[1:]

    import os
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    # The caller's own copy of esglean, even where the path would find another first.
    home = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    spec = PathFinder.find_spec("esglean", [home])
    assert spec is not None
    assert spec.loader is not None
    sys.modules["esglean"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["esglean"])

    from esglean.workers.service import serve

    serve()
