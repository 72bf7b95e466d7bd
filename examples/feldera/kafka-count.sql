-- Counts the parcels in the topic `parcels`, and writes each change of the count to the topic `parcel-count`.
-- A Kafka input never ends, so this runs until Ctrl-C. Name brokers that the Feldera server can reach, and then,
-- from the project's folder:
--   kcat -P -b localhost:9092 -t parcels -l examples/feldera/parcels.ndjson
--   npm run -s riffle -- query --feldera http://localhost:8080 --allow-writes --follow \
--     -- "$(cat examples/feldera/kafka-count.sql)"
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
