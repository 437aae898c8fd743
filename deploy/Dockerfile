# The operator, the coordinator, and the init container of every proxy and server.
#   docker build -f deploy/Dockerfile -t usher:0.2.0 .

# Both builds give the same files on every platform.
FROM --platform=$BUILDPLATFORM gradle:9-jdk21 AS agent
WORKDIR /src
COPY package.json ./
COPY velocity-plugin velocity-plugin
RUN gradle --no-daemon --project-dir velocity-plugin :velocity:shadowJar -PallowWarnings

FROM --platform=$BUILDPLATFORM node:24-slim AS compiled
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npx tsc --project deploy/tsconfig.json \
  && npx tsx scripts/build-page.ts dist/coordinator/page/built \
  && cp -r --parents package.json agent-protocol/generated/agent.js dist \
  && chmod +x dist/local/init/main.js

FROM node:24-slim
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts && npm cache clean --force
COPY --from=compiled /src/dist ./
COPY --from=agent /src/velocity-plugin/velocity/build/libs/usher-agent.jar velocity-plugin/
RUN ln -s /app/local/init/main.js /usr/local/bin/usher-init
ENV NODE_ENV=production
# A number, so that the kubelet can tell that it is not root.
USER 1000:1000
ENTRYPOINT ["node", "/app/cli/main.js"]
