"""scripts/bench: times the built app beside its baselines. pytest collects nothing here."""
