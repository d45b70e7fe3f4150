"""Where the bundle's executable starts."""

import os

from rankscope.cli import main

if __name__ == "__main__":
    # The launcher pointed this process at the bundle's libraries. A plan's commands, and the browser or file manager
    # that the window opens, need the user's own.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if (original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None)) is not None:
        os.environ["LD_LIBRARY_PATH"] = original
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    raise SystemExit(main())
