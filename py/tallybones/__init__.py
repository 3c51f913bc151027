"""Tallybones: dice, verdicts, odds and sheets for three small role-playing games."""
