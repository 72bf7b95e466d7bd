-- Each student's average, best first. From the project's folder:
--   npm run -s riffle -- query --feldera http://localhost:8080 --allow-writes \
--     --file students=examples/feldera/students.csv --file grades=examples/feldera/grades.csv \
--     -- "$(cat examples/feldera/average-grades.sql)"
CREATE TABLE students (id INT NOT NULL, name VARCHAR);

CREATE TABLE grades (student_id INT NOT NULL, science INT, maths INT, art INT);

-- Feldera divides integers as integers, hence the cast. It ignores ORDER BY, by which Riffle sorts the rows.
CREATE MATERIALIZED VIEW averages AS
SELECT name, CAST(science + maths + art AS DOUBLE) / 3 AS average
FROM students
JOIN grades ON id = student_id
ORDER BY average DESC;
