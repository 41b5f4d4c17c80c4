#!/usr/bin/env bash
# Writes the samples of one tool, named for its version, into the current folder.
# Only those that differ in layout from another version's are kept here.
# Servers are scratch ones on a Unix socket. PostgreSQL refuses to run as root.
#
#   make-samples.sh postgres BIN_FOLDER
#   make-samples.sh mariadb [MYSQLDUMP]     MySQL's own mysqldump, if given, also dumps the MariaDB server
#   make-samples.sh sqlite SQLITE3
set -euo pipefail
scratch=$(mktemp -d)

# Rows that imitate each closing line. None of them may pass for the end.
rows="CREATE TABLE notes (id integer PRIMARY KEY, body text);
INSERT INTO notes VALUES (1, 'café'), (2, '-- PostgreSQL database dump complete'),
  (3, '-- PostgreSQL database cluster dump complete'), (4, '-- Dump completed'), (5, 'COMMIT;');
CREATE TABLE vacant (id integer);"

postgres() {
  export PATH=$1:$PATH PGHOST=$scratch PGUSER=postgres PGDATABASE=shop TZ=UTC
  initdb -U postgres -E UTF8 --no-locale "$scratch/data" >/dev/null
  pg_ctl -sw -D "$scratch/data" -l "$scratch/log" -o "-k $scratch -h ''" start
  trap 'pg_ctl -s -D "$scratch/data" stop; rm -r "$scratch"' EXIT
  createdb shop
  psql -qc "$rows SELECT lo_from_bytea(4000000000, 'large'), lo_from_bytea(7, '');" >/dev/null
  local name
  name=postgres-$(pg_dump --version | grep -oE '[0-9]+' | head -1)
  pg_dump >"$name.sql"
  pg_dump --verbose --clean --create 2>/dev/null >"$name-verbose.sql"
  pg_dumpall --verbose 2>/dev/null >"$name-cluster.sql"
  pg_dumpall --globals-only >"$name-globals.sql"
  pg_dump -Fc | cat >"$name-pipe.dump"
  pg_dump -Fc -Z0 -f "$name-file-z0.dump"
  pg_dump -Fc --schema-only | cat >"$name-schema.dump"
  pg_dump -Ft | cat >"$name.tar"
}

mariadb() {
  local client=(--no-defaults --socket="$scratch/socket" -u root) name
  mariadb-install-db --no-defaults --datadir="$scratch/data" --auth-root-authentication-method=normal >/dev/null
  mariadbd --no-defaults --user="$(id -un)" --datadir="$scratch/data" --socket="$scratch/socket" --skip-networking &
  trap 'kill $!; wait; rm -r "$scratch"' EXIT
  until mariadb-admin "${client[@]}" ping >/dev/null 2>&1; do sleep 1; done
  command mariadb "${client[@]}" --default-character-set=utf8mb4 -e "CREATE DATABASE shop; USE shop; $rows"
  name=mariadb-$(mariadb-dump --version | grep -oP 'Distrib \K\d+')
  mariadb-dump "${client[@]}" shop >"$name.sql"
  mariadb-dump "${client[@]}" --skip-dump-date --databases shop >"$name-no-date.sql"
  mariadb-dump "${client[@]}" --compact shop >"$name-compact.sql"
  mariadb-dump "${client[@]}" --skip-comments shop >"$name-no-comments.sql"
  if [ $# -gt 0 ]; then
    "$1" "${client[@]}" --column-statistics=0 shop >"mysql-$("$1" --version | grep -oP 'Ver \K\d+').sql"
  fi
}

sqlite() {
  local name
  name=sqlite-$("$1" --version | cut -d. -f1,2)
  trap 'rm -r "$scratch"' EXIT
  "$1" "$scratch/db" "$rows" "CREATE TRIGGER t AFTER INSERT ON notes BEGIN SELECT 1; END;" .dump >"$name.sql"
  "$1" :memory: "CREATE VIRTUAL TABLE words USING fts4(body)" .dump >"$name-virtual.sql"
  dd if=/dev/zero of="$scratch/db" bs=4096 seek=1 count=1 conv=notrunc status=none
  "$1" "$scratch/db" .dump >"$name-damaged.sql" || true
}

"$@"
