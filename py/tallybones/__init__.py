"""Tallybones: dice, verdicts, odds and sheets for three small role-playing games."""

VERSION = "2.0.0"
