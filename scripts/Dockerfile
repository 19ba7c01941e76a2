# pagepair for CI, with browsers and fonts. From the top of the repository:
#   docker build -f scripts/Dockerfile -t pagepair .
#   docker run --rm --init --shm-size 1g -v "$PWD:/work" pagepair pagepair run shop.yml
FROM golang:1.26 AS build
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -buildvcs=false -trimpath -ldflags '-s -w' -o /pagepair .

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium firefox-esr \
      fonts-liberation fonts-dejavu-core fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /pagepair /usr/local/bin/pagepair
WORKDIR /work
CMD ["pagepair", "doctor"]
