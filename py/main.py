"""What PyScript runs."""

from tallybones.web.browser import start

start()
