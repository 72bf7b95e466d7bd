-- Counts the parcels in the topic `parcels`, and writes each change of the count to `parcel-count`.
-- Paste it into a new pipeline in the app, name brokers that the Feldera server can reach, start it, and listen to
-- parcel_count. A Kafka input never ends, so the pipeline runs until you stop it. To give it records:
--   kcat -P -b localhost:9092 -t parcels -l examples/feldera/parcels.ndjson
CREATE TABLE parcels (id BIGINT NOT NULL PRIMARY KEY, depot VARCHAR) WITH (
  'connectors' = '[{
    "name": "kafka-in",
    "transport": {
      "name": "kafka_input",
      "config": { "topic": "parcels", "start_from": "earliest", "bootstrap.servers": "localhost:9092" }
    },
    "format": { "name": "json", "config": { "update_format": "insert_delete", "array": false } }
  }]'
);

CREATE MATERIALIZED VIEW parcel_count WITH (
  'connectors' = '[{
    "name": "kafka-out",
    "transport": {
      "name": "kafka_output",
      "config": { "topic": "parcel-count", "bootstrap.servers": "localhost:9092" }
    },
    "format": { "name": "json", "config": { "update_format": "insert_delete", "array": false } }
  }]'
) AS
SELECT COUNT(*) AS parcels FROM parcels;
