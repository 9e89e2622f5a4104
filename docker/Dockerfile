# Build it in an unpacked distribution: docker build -f docker/Dockerfile -t winnow .
# DuckDB's library needs glibc, so Alpine will not do.
FROM eclipse-temurin:17-jre-noble

RUN useradd --uid 10001 --user-group --no-create-home --home-dir /var/lib/winnow winnow \
    && install -d -o winnow -g winnow /var/lib/winnow

COPY lib /opt/winnow/lib
COPY bin /opt/winnow/bin
COPY conf /opt/winnow/conf
COPY plugins /opt/winnow/plugins
COPY examples /opt/winnow/examples
COPY LICENSE /opt/winnow/LICENSE
COPY docker/entrypoint /opt/winnow/bin/entrypoint
COPY docker/healthy /opt/winnow/bin/healthy

ENV PATH=/opt/winnow/bin:$PATH
# By number, so that Kubernetes can tell that it is not root.
USER 10001
# Every role keeps its files in winnow-data, below the working folder.
WORKDIR /var/lib/winnow
ENTRYPOINT ["/opt/winnow/bin/entrypoint"]
CMD ["--help"]
