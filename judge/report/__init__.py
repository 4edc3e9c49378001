"""The HTML report: stored results as one page that opens offline."""
