-- Students and their grades, joined and ordered by average. From the project's folder:
--   npm run -s riffle -- query --lang sql --file students=examples/students.csv --file grades=examples/grades.csv \
--     -- "$(cat examples/average-grades.sql)"
SELECT name, round((science + maths + art) / 3, 2) AS average
FROM students
JOIN grades ON id = student_id
ORDER BY average DESC;
