# Hookwell on PostgreSQL. The three secrets, and any other setting, go in a .env file beside this
# one. A file that a setting names, such as HOOKWELL_CA_FILE, must be mounted under `volumes`.
name: hookwell

services:
  hookwell:
    build: ..
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    env_file: .env
    environment: # these go before env_file, so each gives way to .env itself
      HOOKWELL_DATABASE_URL: ${HOOKWELL_DATABASE_URL:-postgresql://hookwell@postgres/hookwell}
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      HOOKWELL_ADMIN_KEY: ${HOOKWELL_ADMIN_KEY:?set it in deploy/.env}
      HOOKWELL_ENCRYPTION_KEY: ${HOOKWELL_ENCRYPTION_KEY:?set it in deploy/.env}
      HOOKWELL_PUBLIC_URL: ${HOOKWELL_PUBLIC_URL:-http://127.0.0.1:8470}
    ports:
      - 127.0.0.1:8470:8470 # plain HTTP, for a TLS proxy on this machine
    stop_grace_period: 30s # attempts in flight get to finish
    ulimits:
      nofile: 16384
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hookwell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hookwell]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
