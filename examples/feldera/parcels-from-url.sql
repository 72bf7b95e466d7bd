-- The parcels that remain after a file of inserts and deletes, which the Feldera server fetches. From the project's
-- folder, serve the file where that server can reach it, and then run the program:
--   python3 -m http.server 8000 --bind 127.0.0.1 --directory examples/feldera
--   npm run -s riffle -- query --feldera http://localhost:8080 --allow-writes \
--     -- "$(cat examples/feldera/parcels-from-url.sql)"
CREATE TABLE parcels (id BIGINT NOT NULL, depot VARCHAR) WITH (
  'connectors' = '[{
    "name": "url-in",
    "transport": { "name": "url_input", "config": { "path": "http://localhost:8000/parcels.ndjson" } },
    "format": { "name": "json", "config": { "update_format": "insert_delete", "array": false } }
  }]'
);

CREATE MATERIALIZED VIEW remaining AS
SELECT id, depot FROM parcels ORDER BY id;
