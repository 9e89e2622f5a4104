"""Prints, as JSON, the rows that PyIceberg reads through a REST catalog.

Arguments: the catalog's properties as JSON, the table, a filter, and the tags.
"""

import json
import sys

from pyiceberg.catalog.rest import RestCatalog

properties, name, row_filter, *tags = sys.argv[1:]
table = RestCatalog("winnow", **json.loads(properties)).load_table(("winnow", name))
scans = [table.scan(row_filter, snapshot_id=table.snapshot_by_name(tag).snapshot_id) for tag in tags]
json.dump([scan.to_arrow().to_pylist() for scan in scans], sys.stdout, default=str)
