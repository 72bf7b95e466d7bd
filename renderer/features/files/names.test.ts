import { expect, it } from 'vitest';
import { nameForPath } from './names.ts';

it.each([
  ['/data/Grades 2026.csv.gz', 'Grades_2026'],
  ['C:\\data\\Größen.TSV', 'Größen'],
  ['/data/app.log.1', 'app_log_1'],
  ['/data/ORDERS.csv', 'ORDERS_2'],
  ['https://files.test/sales%20eu.json?page=2', 'sales_eu'],
  ['https://files.test/', 'data'],
])('names %s %s', (path, name) => {
  expect(nameForPath(path, ['orders'])).toBe(name);
});
