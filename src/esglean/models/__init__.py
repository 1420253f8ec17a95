"""Models: units in, scores out."""

import os

# Both libraries report to their makers by default, and read these once, as they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# Most users of Windows may not make links. The download works without them.
os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
