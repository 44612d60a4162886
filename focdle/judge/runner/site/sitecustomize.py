"""Each Python that a child starts runs this first, and so has the child's surroundings."""

import os
import runpy
import sys
from importlib.machinery import PathFinder

_HERE = os.path.dirname(__file__)
sys.path[:] = [folder for folder in sys.path if folder != _HERE]
runpy.run_path(os.path.join(os.path.dirname(_HERE), "surroundings.py"))["install"]()
if os.path.isfile(sys.argv[0]):  # Python will open its script without asking.
    open(sys.argv[0]).close()
if (_systems := PathFinder.find_spec("sitecustomize")) and _systems.origin:
    runpy.run_path(_systems.origin)
