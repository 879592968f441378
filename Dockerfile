FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml requirements-dev.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/hookwell \
    && /opt/hookwell/bin/pip install --no-cache-dir -c requirements-dev.txt ".[traces]"

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin hookwell \
    && install -d -o hookwell -g hookwell -m 700 /data
COPY --from=build /opt/hookwell /opt/hookwell
ENV PATH=/opt/hookwell/bin:$PATH HOOKWELL_DATA_DIR=/data HOOKWELL_LISTEN=0.0.0.0:8470
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8470
# The image has no curl, so the check uses Python to request /healthz on the configured port.
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client as h; from hookwell.variables import read_variable as v; c = h.HTTPConnection('127.0.0.1', int((v('HOOKWELL_LISTEN') or '8470').split(':')[-1]), timeout=5); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["hookwell"]
CMD ["serve"]
