"""Every published figure has its command here. Run them from the repository's root."""

import os
from pathlib import Path

DATA = Path(os.environ.get("ESGLEAN_DATA") or "../shared")
