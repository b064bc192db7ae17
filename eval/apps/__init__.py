"""The applications: a folder each, with its module, its pinned versions, its data and its goals."""
