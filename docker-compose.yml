name: docrelay

x-confined: &confined
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 70s # the 60 s that a call may take, and some

x-probe: &probe
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 20s

x-telemetry: &telemetry
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: ${TRACES_ENDPOINT:-}

services:
  gateway:
    <<: *confined
    build: {context: ., target: gateway}
    image: docrelay-gateway:0.1.0
    command: [docrelay]
    user: ${DOCUMENTS_OWNER:-10001:10001}
    environment:
      <<: *telemetry
      DOCRELAY_TRANSPORT: streamable-http
      DOCRELAY_HOST: 0.0.0.0
      DOCRELAY_PORT: "8000"
      DOCRELAY_TOKEN: ${DOCRELAY_TOKEN:?set DOCRELAY_TOKEN to a long random string}
      DOCRELAY_ALLOWED_HOST: gateway
      DOCRELAY_PUBLIC_URL: ${DOCRELAY_PUBLIC_URL:-} # behind a proxy: where transfer links lead
      DOCRELAY_LINK_KEY: ${DOCRELAY_LINK_KEY:-} # signs them, in place of the token
      DOCRELAY_LINK_MINUTES: ${DOCRELAY_LINK_MINUTES:-15}
      DOCRELAY_ROOT: /documents
      DOCRELAY_DOCX_SERVICE: docx:50051
      DOCRELAY_PDF_SERVICE: pdf:50052
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["${DOCUMENTS:-documents}:/documents"]
    networks: [default, services]
    depends_on:
      docx: {condition: service_healthy}
      pdf: {condition: service_healthy}
    healthcheck:
      <<: *probe
      test: [CMD, python, -I, -m, docrelay_runtime.probe, "http://127.0.0.1:8000/readyz"]

  docx:
    <<: *confined
    build: {context: ., target: docx}
    image: docrelay-docx:0.1.0
    command: [docrelay-docx]
    environment:
      <<: *telemetry
      DOCRELAY_LISTEN: 0.0.0.0:50051
    networks: [services]
    healthcheck:
      <<: *probe
      test: [CMD, python, -I, -m, docrelay_runtime.probe, "127.0.0.1:50051"]

  pdf:
    <<: *confined
    build: {context: ., target: pdf}
    image: docrelay-pdf:0.1.0
    command: [docrelay-pdf]
    environment:
      <<: *telemetry
      DOCRELAY_LISTEN: 0.0.0.0:50052
    networks: [services]
    healthcheck:
      <<: *probe
      test: [CMD, python, -I, -m, docrelay_runtime.probe, "127.0.0.1:50052"]

  traces:
    profiles: [traces]
    image: jaegertracing/all-in-one:1.62.0
    ports: ["127.0.0.1:16686:16686"]
    networks: [default, services]

networks:
  services:
    internal: true # the parsers have no route out

volumes:
  documents:
