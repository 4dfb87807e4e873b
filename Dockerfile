# Targets: gateway, docx, pdf, and all (everything in one image, for `docker run -i` over stdio).

FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/docrelay \
    && /opt/docrelay/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm AS base
RUN useradd --uid 10001 --user-group --no-log-init --home-dir /tmp --shell /usr/sbin/nologin docrelay \
    && install --directory --owner docrelay --group docrelay /documents
# Python must import nothing from the working directory, which holds the documents, or from HOME, which is writable.
ENV PATH=/opt/docrelay/bin:$PATH PYTHONUNBUFFERED=1 PYTHONSAFEPATH=1 PYTHONNOUSERSITE=1 HOME=/tmp

# PDFium needs fonts too, for files that do not embed theirs.
FROM base AS fonts
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-crosextra-caladea fonts-crosextra-carlito \
        fonts-dejavu-core fonts-liberation fonts-noto-cjk fonts-noto-core \
    && rm -rf /var/lib/apt/lists/*

FROM fonts AS office
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libreoffice-writer libreoffice-math \
    && rm -rf /var/lib/apt/lists/*

FROM base AS gateway
COPY --from=build /opt/docrelay /opt/docrelay
USER 10001:10001
WORKDIR /documents
EXPOSE 8000
HEALTHCHECK CMD ["python", "-I", "-m", "docrelay_runtime.probe", "http://127.0.0.1:8000/readyz"]
CMD ["docrelay", "--transport", "streamable-http", "--host", "0.0.0.0"]

FROM office AS docx
COPY --from=build /opt/docrelay /opt/docrelay
USER 10001:10001
EXPOSE 50051
HEALTHCHECK CMD ["python", "-I", "-m", "docrelay_runtime.probe", "127.0.0.1:50051"]
CMD ["docrelay-docx", "--listen", "0.0.0.0:50051"]

FROM fonts AS pdf
ARG OCR_LANGUAGES="eng deu fra spa ita nld por pol ces rus chi-sim"
RUN apt-get update \
    && for language in osd $OCR_LANGUAGES; do set -- "$@" "tesseract-ocr-$language"; done \
    && apt-get install --yes --no-install-recommends tesseract-ocr "$@" \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/docrelay /opt/docrelay
USER 10001:10001
EXPOSE 50052
HEALTHCHECK CMD ["python", "-I", "-m", "docrelay_runtime.probe", "127.0.0.1:50052"]
CMD ["docrelay-pdf", "--listen", "0.0.0.0:50052"]

FROM office AS all
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/*
COPY --from=pdf /usr/share/tesseract-ocr /usr/share/tesseract-ocr
COPY --from=build /opt/docrelay /opt/docrelay
USER 10001:10001
WORKDIR /documents
ENTRYPOINT ["docrelay"]
