# Two images, built from the top of the repository:
#   docker build -f deploy/Dockerfile --target saccade -t saccade:local .
#   docker build -f deploy/Dockerfile --target saccade-browser -t saccade-browser:local .

FROM --platform=$BUILDPLATFORM golang:1.26-trixie AS build
ARG TARGETARCH
ENV CGO_ENABLED=0 GOWORK=off GOARCH=$TARGETARCH
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    go build -trimpath -tags=grpcnotrace,timetzdata -ldflags='-s -w' -o /out/bin/ ./cmd/saccade ./cmd/saccaded
RUN mkdir /out/empty

# The executor, or all five services in one container.
FROM debian:trixie-slim AS saccade-browser
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates chromium-headless-shell fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /tmp --no-create-home saccade \
    && install -d -o saccade -g saccade -m 700 /var/lib/saccade
COPY --from=build /out/bin/ /usr/local/bin/
ENV SACCADE_HOME=/var/lib/saccade
USER 10001:10001
EXPOSE 7400 7401
# A browser that ends leaves its helpers to process 1, which has to reap them.
ENTRYPOINT ["/usr/bin/tini", "--", "/usr/local/bin/saccaded"]

# Every service but the executor. They start no programs, so there is no shell and no init.
FROM scratch AS saccade
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/bin/ /usr/local/bin/
COPY --from=build --chown=10001:10001 /out/empty /var/lib/saccade
COPY --from=build --chown=10001:10001 /out/empty /tmp
ENV SACCADE_HOME=/var/lib/saccade PATH=/usr/local/bin
USER 10001:10001
EXPOSE 7400 7401
ENTRYPOINT ["/usr/local/bin/saccaded"]
