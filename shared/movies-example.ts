import type { CaseDraft } from './testbench.ts';

/** examples/movies.ksql holds the same text, and examples/movies.test.json the whole case. */
export const MOVIES_STATEMENTS = `-- Tickets sold, by genre.
CREATE TABLE movies
  (id STRING PRIMARY KEY, title STRING, genre STRING)
  WITH (KAFKA_TOPIC='example.movies',
        VALUE_FORMAT='JSON');

CREATE TABLE purchases
  (id STRING PRIMARY KEY, movie_id STRING,
   amount INT, user_id STRING)
  WITH (KAFKA_TOPIC='example.purchases',
        VALUE_FORMAT='JSON');

CREATE TABLE genre_movies AS
  SELECT id, genre FROM movies WHERE genre <> 'Other';

-- A foreign-key join: many purchases to one movie.
CREATE TABLE sales AS
  SELECT p.id, m.genre, p.amount
  FROM purchases p
  JOIN genre_movies m ON p.movie_id = m.id;

CREATE TABLE sales_by_genre
  WITH (KAFKA_TOPIC='example.output') AS
  SELECT genre, SUM(amount) AS tickets
  FROM sales GROUP BY genre;
`;

const OPENING_TIME = Date.UTC(2026, 0, 1, 18);
const MINUTE = 60_000;

const FACTS = [
  ['example.movies', 'm1', { title: 'The Godfather', genre: 'Crime' }],
  ['example.movies', 'm2', { title: "Schindler's List", genre: 'Drama' }],
  ['example.movies', 'm3', { title: 'Being John Malkovich', genre: 'Other' }],
  ['example.purchases', 'p1', { movie_id: 'm3', amount: 2, user_id: 'u-101' }],
  ['example.purchases', 'p2', { movie_id: 'm1', amount: 1, user_id: 'u-102' }],
  ['example.purchases', 'p3', { movie_id: 'm2', amount: 1, user_id: 'u-103' }],
  ['example.purchases', 'p4', { movie_id: 'm1', amount: 3, user_id: 'u-104' }],
] as const;

export const MOVIES_RECORDS = FACTS.map(([topic, key, value], index) => ({
  topic,
  key,
  value,
  timestamp: OPENING_TIME + index * MINUTE,
}));

const UPDATES = [
  ['Crime', 1],
  ['Crime', 4],
  ['Drama', 1],
] as const;

export const MOVIES_CASE: Omit<CaseDraft, 'id'> = {
  name: 'Sums the tickets of each genre but Other',
  statements: MOVIES_STATEMENTS,
  inputs: MOVIES_RECORDS.map((record) => JSON.stringify(record)).join('\n'),
  outputs: UPDATES.map(([key, TICKETS]) => JSON.stringify({ topic: 'example.output', key, value: { TICKETS } })).join(
    '\n',
  ),
};
