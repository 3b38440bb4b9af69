# Mounts a ready-made Alive2 into the verifiers. ALIVE2_DIR holds bin/alive-tv, and in lib/ what that links against.
#   docker compose -f docker-compose.yml -f deploy/compose.alive2.yml up
services:
  verifier:
    environment:
      ALIVE_TV: /opt/alive2/bin/alive-tv
      LD_LIBRARY_PATH: /opt/alive2/lib
    volumes:
      - ${ALIVE2_DIR:?name the folder that holds bin/alive-tv}:/opt/alive2:ro
