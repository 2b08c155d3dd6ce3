# Once:  docker compose -f deploy/compose.yaml run --rm affectd --create-token ops
# Then:  docker compose -f deploy/compose.yaml up -d
name: affectd

services:
  affectd:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      # Only this machine reaches the ports below. Before you open them wider, mount a certificate
      # and set AFFECTD_TLS_CERTIFICATE and AFFECTD_TLS_KEY instead.
      AFFECTD_ALLOW_PLAINTEXT: "true"
    ports:
      - 127.0.0.1:7370:7370
      - 127.0.0.1:7371:7371
    volumes:
      - data:/var/lib/affectd
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7371/readyz"]
      interval: 10s
      start_period: 5m
    restart: unless-stopped
    stop_grace_period: 5m # For the last checkpoint.
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
