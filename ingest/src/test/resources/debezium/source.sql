CREATE TABLE orders (
  id integer PRIMARY KEY, customer text NOT NULL, quantity integer NOT NULL, price numeric(10,2) NOT NULL,
  weight numeric, ratio double precision, paid boolean NOT NULL, due date, slot time(6), packed timestamp(3),
  placed timestamp(6) NOT NULL, shipped timestamptz, token uuid, label bytea, tags text[], fees numeric(6,2)[], details jsonb);
CREATE TABLE notes (id integer PRIMARY KEY, title text, body text, scan bytea, words text[], counts integer[], doc jsonb);
ALTER TABLE notes ALTER body SET STORAGE EXTERNAL, ALTER scan SET STORAGE EXTERNAL, ALTER words SET STORAGE EXTERNAL,
  ALTER counts SET STORAGE EXTERNAL, ALTER doc SET STORAGE EXTERNAL;
INSERT INTO orders VALUES
  (1, 'Ada', 2, 19.99, 1.5, 0.1, true, '2024-02-29', '09:30:00.123456', '2024-01-31 09:30:00.123', '2024-01-31 09:30:00.123456',
   '2024-02-01 10:00:00.654321+02', '123e4567-e89b-12d3-a456-426614174000', '\x00ff10', '{gift,"a;b"}', '{1.25,-0.05}', '{"a": [1, 2.50]}'),
  (2, 'Zoë', 1, -0.01, 12345678901234567890.0625, -1e300, false, '1969-12-31', '00:00:00', '1969-12-31 23:59:59.999',
   '1969-12-31 23:59:59.999999', NULL, NULL, '\x', '{}', NULL, NULL),
  (3, 'Bo', 3, 5, NULL, NULL, false, NULL, NULL, NULL, '2024-03-01', NULL, NULL, NULL, NULL, NULL, NULL),
  (4, 'Cy', 4, 99999999.99, NULL, NULL, true, NULL, NULL, NULL, '2024-03-02', NULL, NULL, NULL, NULL, NULL, NULL);

-- The connector starts here, and takes its snapshot.

INSERT INTO orders (id, customer, quantity, price, paid, placed) VALUES (5, 'Di', 5, 1.28, false, '2024-04-01'), (6, 'Ed', 6, 0, false, '2024-04-02');
UPDATE orders SET quantity = 7, paid = true, tags = '{late,NULL}' WHERE id = 5;
DELETE FROM orders WHERE id IN (3, 6);
UPDATE orders SET id = 40 WHERE id = 4;
BEGIN;
INSERT INTO orders (id, customer, quantity, price, paid, placed) VALUES (6, 'Flo', 1, 2.56, true, '2024-04-03');
UPDATE orders SET price = price * 2 WHERE id = 6;
UPDATE orders SET quantity = 9 WHERE id = 1;
COMMIT;
SELECT pg_logical_emit_message(true, 'audit', 'hello');
INSERT INTO notes VALUES (1, 'first', repeat('x', 2100), repeat('y', 2100)::bytea, ARRAY[repeat('z', 2100)],
  array_fill(1, ARRAY[530]), to_jsonb(repeat('j', 2100)));
UPDATE notes SET title = 'second';
ALTER TABLE notes REPLICA IDENTITY FULL;
UPDATE notes SET title = 'third';
TRUNCATE notes;

-- orders-final.jsonl
SELECT to_jsonb(orders) || jsonb_build_object('label', encode(label, 'hex'), 'details', details::text) FROM orders ORDER BY id;
