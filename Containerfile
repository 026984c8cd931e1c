# podman build -t earthshine . && podman run --rm -p 127.0.0.1:8642:8642 earthshine
FROM docker.io/library/debian:13-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make
COPY . /source
RUN make -C /source deb

FROM docker.io/library/debian:13-slim
COPY --from=build /source/build/earthshine_*.deb /tmp/
RUN apt-get update && apt-get install --yes --no-install-recommends /tmp/earthshine_*.deb \
    && rm -r /tmp/earthshine_*.deb /var/lib/apt/lists/* && useradd --create-home earthshine
USER earthshine
WORKDIR /home/earthshine
EXPOSE 8642
ENTRYPOINT ["earthshine"]
CMD ["serve", "--listen", "0.0.0.0", "--no-open"]
