"""The whole-task evaluation. See README.md."""
