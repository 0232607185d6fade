"""The pages, as widgets that also work in a notebook."""
