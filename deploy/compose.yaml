# Two servers on PostgreSQL, behind Caddy, which gets the certificate. Put these in deploy/.env:
#   SITE=ludo.example.org
#   DATABASE_PASSWORD=a-long-random-word
#   PASA_PASSWORD=optional-and-needed-to-make-a-table
# Then: docker compose -f deploy/compose.yaml up -d --build

name: pasa

services:
  pasa:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    deploy:
      replicas: 2
    environment:
      PASA_DB: postgresql://pasa@database/pasa
      PGPASSWORD: ${DATABASE_PASSWORD:?set it in deploy/.env}
      PASA_PUBLIC_URL: https://${SITE:?set it in deploy/.env}
      PASA_PASSWORD: ${PASA_PASSWORD:-}
      # No port is published, so only Caddy can reach it, from an address that Docker picks.
      PASA_TRUSTED_PROXY: 0.0.0.0/0
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: pasa
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "pasa"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      SITE: ${SITE:?set it in deploy/.env}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  database:
  certificates:
