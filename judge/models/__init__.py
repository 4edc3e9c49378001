"""Models as judges of what checks leave open."""
