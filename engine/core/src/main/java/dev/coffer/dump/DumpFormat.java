package dev.coffer.dump;

/** A format whose end can be checked. */
public enum DumpFormat {
    POSTGRES("postgres", "PostgreSQL dump", "pg_dump"),
    POSTGRES_CLUSTER("postgres-cluster", "PostgreSQL cluster dump", "pg_dumpall"),
    POSTGRES_CUSTOM("postgres-custom", "PostgreSQL custom-format dump", "pg_dump"),
    POSTGRES_TAR("postgres-tar", "PostgreSQL tar-format dump", "pg_dump"),
    MYSQL("mysql", "MySQL or MariaDB dump", "mysqldump or mariadb-dump"),
    SQLITE("sqlite", "SQLite dump", "sqlite3"),
    TAR("tar", "tar archive", "tar");

    private final String label;
    private final String noun;
    private final String producer;

    DumpFormat(String label, String noun, String producer) {
        this.label = label;
        this.noun = noun;
        this.producer = producer;
    }

    /** The name in the API and in snapshots. */
    public String label() {
        return label;
    }

    String noun() {
        return noun;
    }

    String producer() {
        return producer;
    }

    boolean satisfies(Expect expect) {
        return switch (expect) {
            case AUTO, NONE -> true;
            case POSTGRES ->
                this == POSTGRES || this == POSTGRES_CLUSTER || this == POSTGRES_CUSTOM || this == POSTGRES_TAR;
            case MYSQL -> this == MYSQL;
            case SQLITE -> this == SQLITE;
            case TAR -> this == TAR || this == POSTGRES_TAR;
        };
    }
}
