# Settings go in `.env`, beside this file: see docs/hosting/production.md.
name: sutler

x-sutler: &sutler
  build: {context: .., dockerfile: docker/Dockerfile}
  env_file: [.env]
  environment:
    SUTLER_DATABASE_URL: postgresql://sutler:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/sutler
    SUTLER_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    SUTLER_ADMIN_TOKEN: ${SUTLER_ADMIN_TOKEN:?set it in .env}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  volumes: [data:/data]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

services:
  api:
    <<: *sutler
    command: [sutler, serve, --host, 0.0.0.0, --port, "8000"]
    # Only for a proxy on this machine, which must add TLS.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client, sys; c = http.client.HTTPConnection('127.0.0.1:8000');
          c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)
      interval: 15s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *sutler
    command: [sutler, worker]
    healthcheck:
      test: [CMD, sutler, doctor, workers]
      interval: 60s
      timeout: 30s
      start_period: 30s

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: sutler
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, sutler]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    # It holds nothing that cannot be lost, so it saves nothing.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 5s

volumes:
  data:
  postgres:
