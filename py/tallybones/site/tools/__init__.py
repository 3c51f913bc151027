"""Build steps that run under Node. `python.mjs` runs the Python ones in Pyodide."""
