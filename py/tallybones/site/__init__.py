"""Desktop only: builds the static site and serves it. None of this reaches the browser."""
