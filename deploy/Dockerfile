# One recipe for all six services. From the project's root:
#   docker build -f deploy/Dockerfile --build-arg SERVICE=verifier -t foldsmith/verifier:0.1.0 .
# PACKAGES names the Debian packages that the service needs: llvm-22 for profitability and the proposer, and none for the others.

FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked mvn --batch-mode --quiet -Dmaven.test.skip --also-make package \
  --projects services/orchestrator,services/proposer,services/syntax-checker,services/verifier,services/profitability,services/instantiator

FROM eclipse-temurin:25-jre AS java

FROM debian:12-slim
ARG PACKAGES=""
RUN if [ -n "$PACKAGES" ]; then \
    apt-get update && apt-get install --yes --no-install-recommends $PACKAGES && rm -rf /var/lib/apt/lists/*; \
  fi && install --directory --owner 10001 --group 10001 /scratch
COPY --from=java /opt/java/openjdk /opt/java/openjdk
COPY --chmod=755 deploy/is-ready /usr/local/bin/is-ready
ARG SERVICE
COPY --from=build /source/services/${SERVICE}/target/quarkus-app /app
ENV PATH=/opt/java/openjdk/bin:$PATH LANG=C.UTF-8
USER 10001:10001
WORKDIR /scratch
EXPOSE 8080
# Kafka's codecs and Z3 unpack their libraries into the temporary folder. So it must allow running them, and is emptied of
# what a killed service left there.
ENTRYPOINT ["sh", "-c", "rm -rf /scratch/tmp && mkdir /scratch/tmp && exec \"$@\"", "sh"]
CMD ["java", "-Djava.io.tmpdir=/scratch/tmp", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError", "-Xmx384m", "--enable-native-access=ALL-UNNAMED", "-jar", "/app/quarkus-run.jar"]
