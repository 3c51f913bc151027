"""Tallybones: dice, verdicts, odds and sheets for three small role-playing games."""

VERSION = "3.0.0"
