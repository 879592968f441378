# Runs Hookwell on PostgreSQL. Put POSTGRES_PASSWORD, HOOKWELL_ADMIN_KEY, HOOKWELL_ENCRYPTION_KEY
# and any other settings in a .env file in this folder. If a setting names a file, as
# HOOKWELL_CA_FILE does, mount that file under `volumes`.
name: hookwell

services:
  hookwell:
    build: ..
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    env_file: .env
    # Values here override env_file, so each one reads its value from .env before using a default.
    environment:
      HOOKWELL_DATABASE_URL: ${HOOKWELL_DATABASE_URL:-postgresql://hookwell@postgres/hookwell}
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      HOOKWELL_ADMIN_KEY: ${HOOKWELL_ADMIN_KEY:?set it in deploy/.env}
      HOOKWELL_ENCRYPTION_KEY: ${HOOKWELL_ENCRYPTION_KEY:?set it in deploy/.env}
      HOOKWELL_PUBLIC_URL: ${HOOKWELL_PUBLIC_URL:-http://127.0.0.1:8470}
    ports:
      - 127.0.0.1:8470:8470 # Plain HTTP. Put a reverse proxy with TLS on this machine.
    stop_grace_period: 30s # Lets attempts in progress finish.
    # A busy node uses up to HOOKWELL_MEMORY. That is 1GB by default, or three quarters of any
    # `mem_limit` that you add here if that is less.
    ulimits:
      nofile: 65536 # Enough for any HOOKWELL_MEMORY.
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
