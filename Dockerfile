FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --prefer-binary --constraint /src/constraints.txt "/src[postgres,redis]"
RUN useradd --uid 10001 --home-dir /data --no-create-home snakes && install -d -o snakes -m 700 /data

USER 10001
WORKDIR /data
ENV SNAKES_DATA_DIR=/data
VOLUME /data
EXPOSE 8000

HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["snakes-ladders", "serve", "--host", "0.0.0.0", "--port", "8000"]
