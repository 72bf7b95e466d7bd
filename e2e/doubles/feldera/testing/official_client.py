"""Prints as JSON what Feldera's own SDK sees of a server. The arguments are the server's URL and an API key."""

import json
import sys

from feldera import FelderaClient, Pipeline

client = FelderaClient(sys.argv[1], api_key=sys.argv[2], timeout=30)
states = {each.name: each.deployment_status for each in client.pipelines()}
pipeline = Pipeline.get("p", client)
pipeline.input_json("t", [{"id": 9007199254740993}])
ids = [str(row["id"]) for row in pipeline.query("SELECT id FROM t")]
print(json.dumps({"states": states, "ids": ids, "records": pipeline.stats().global_metrics.total_input_records}))
