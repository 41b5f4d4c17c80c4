PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE notes (id integer PRIMARY KEY, body text);
/****** CORRUPTION ERROR *******/
CREATE TABLE vacant (id integer);
CREATE TRIGGER t AFTER INSERT ON notes BEGIN SELECT 1; END;
ROLLBACK; -- due to errors
