"""Makes a Python process look like one on a machine with a GPU and few packages.

The kit's test has every process call `install` as it starts, through `sitecustomize`.
"""

import os
import sys
import threading

INSTALLED = {"numpy", "cuda", "transform_interp", "gpu_kit", "helpers", *sys.stdlib_module_names}


class FewPackages:
    def find_spec(self, name, path, target=None):
        if "." not in name and name not in INSTALLED and not name.startswith("_"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def install():
    """Only the kit's tasks get a driver, and that misbehaves for kernels of certain names."""
    sys.meta_path.insert(0, FewPackages())
    if "gpu_kit.tasks" not in sys.orig_argv:
        return
    sys.path.insert(0, os.getcwd())  # the kit's copy of the package
    from helpers.driver_model import Driver

    class Faulty(Driver):
        def start(self, simulator, launch, *rest):
            if "hangs" in launch.name:
                threading.Event().wait()
            if "crashes_in_a_graph" in launch.name and self.calls[-1][0] == "cuGraphLaunch":
                os._exit(70)
            super().start(simulator, launch, *rest)

    sys.driver = Faulty(os.environ["KIT_DRIVER"])
    sys.driver.become(90)
