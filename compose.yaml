# The game behind Caddy, with automatic HTTPS. Put SNAKES_DOMAIN=your.domain in a file named .env.

services:
  snakes:
    build: .
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      SNAKES_PUBLIC_URL: https://${SNAKES_DOMAIN:?Put your domain name in .env}
      # These are Docker's private networks. The game's port is not published, so every request
      # from them comes through Caddy.
      SNAKES_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd73:6e61:6b65::/64
    volumes:
      - games:/data
    logging: &rotated # Docker would otherwise keep a container's whole log.
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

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
    logging: *rotated

networks:
  default:
    # Without IPv6 here, Docker relays IPv6 visitors itself, and they all reach Caddy from one
    # address. Then one visitor could use up the limits of all the others.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd73:6e61:6b65::/64

volumes:
  games:
  certificates:
