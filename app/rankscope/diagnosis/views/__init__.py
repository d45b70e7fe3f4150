"""What pages and reports show beside the verdict, worked out on demand and without Qt.

In: a profile and the results of its analysis. Out: tables. It may import every earlier stage; none imports it.
"""
