"""What PyScript runs."""

import precompiled  # noqa: F401
from tallybones.web.browser import start

start()
