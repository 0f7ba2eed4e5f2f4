# The game behind Caddy, with automatic HTTPS. Put SNAKES_DOMAIN=your.domain in a file named .env.

services:
  snakes:
    build: .
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      SNAKES_PUBLIC_URL: https://${SNAKES_DOMAIN:?Put your domain name in .env}
      # Docker's own networks. The port is not published, so requests come from Caddy.
      SNAKES_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - games:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - snakes
    environment:
      SNAKES_DOMAIN: ${SNAKES_DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  games:
  certificates:
