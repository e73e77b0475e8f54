# One image for all seven services. Its command names the service to run.

# Only the manifests go on to the install, so a change to the code does not repeat it.
FROM node:24-slim AS manifests
COPY . /app
RUN find /app -type f ! -name package.json ! -name package-lock.json -delete && find /app -type d -empty -delete

FROM node:24-slim AS packages
WORKDIR /app
COPY --from=manifests /app ./
# PGlite is for a laptop: a service on its own always has a Postgres server.
RUN npm ci --workspace services --omit=dev --ignore-scripts --no-audit --no-fund && rm -rf node_modules/@electric-sql

FROM node:24-slim
# A new volume takes its owner from the folder that it is first mounted on.
RUN install -d -o node -g node -m 700 /secrets /bus
WORKDIR /app
ENV NODE_ENV=production HOME=/home/node LEARN_HOST=0.0.0.0 LEARN_HEALTH_PORT=8081
COPY --from=packages /app ./
COPY . ./
# The checkout may have been made under a umask that lets only its owner read.
RUN find . -name node_modules -prune -o ! -perm -o=r -exec chmod a+rX {} +
USER node
HEALTHCHECK --interval=10s --timeout=10s --start-period=300s CMD ["sh", "/app/docker/entrypoint.sh", "health"]
ENTRYPOINT ["sh", "/app/docker/entrypoint.sh"]
