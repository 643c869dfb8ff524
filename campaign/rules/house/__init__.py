"""House rules: the umpire's own, written in the scenario. See `docs/umpires/house-rules.md`."""
