"""Django's PostgreSQL engine, adapted for PgBouncer and for dead connections."""
