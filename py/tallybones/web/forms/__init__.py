"""What every game's forms and sheets share."""
