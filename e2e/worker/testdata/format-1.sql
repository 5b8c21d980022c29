-- A kept kitchen in storage format 1. Never edit this file: a change of format adds another.
-- Record 2 is cut into parts, as one longer than a MiB would be.
CREATE TABLE tizon (format INTEGER NOT NULL, mode TEXT NOT NULL, pings INTEGER NOT NULL);
CREATE TABLE records (seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, version INTEGER NOT NULL, size INTEGER NOT NULL, crc INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE record_parts (seq INTEGER NOT NULL, part INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (seq, part));
CREATE TABLE checkpoint (part INTEGER PRIMARY KEY, seq INTEGER NOT NULL, version INTEGER NOT NULL, data BLOB NOT NULL);
INSERT INTO tizon VALUES (1, 'kept', 0);
INSERT INTO records VALUES (1, 1773520200000, 'settings_changed', 1, 58, 1641375431, CAST('{"zone":"Europe/Madrid","cutoff":"05:30","currency":"EUR"}' AS BLOB));
INSERT INTO records VALUES (2, 1773520200000, 'menu_imported', 1, 195, 1736727085, CAST('{"dishes":[{"id":"arrachera","name":"Arrachera","category":"' AS BLOB));
INSERT INTO record_parts VALUES (2, 1, CAST('Cortes","price_cents":38500,"available":true},{"id":"elote",' AS BLOB));
INSERT INTO record_parts VALUES (2, 2, CAST('"name":"Elote","category":"Entradas","price_cents":6000,"available":true}]}' AS BLOB));
INSERT INTO records VALUES (3, 1773520200000, 'ticket_placed', 1, 168, 776705606, CAST('{"folio":1,"table":"Terraza ñ","lines":[{"dish":"arrachera","name":"Arrachera","price_cents":38500,"station":"cocina","minutes":15,"quantity":2,"note":"sin cebolla"}]}' AS BLOB));
