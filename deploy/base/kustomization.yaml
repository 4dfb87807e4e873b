apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: docrelay
resources: [namespace.yaml, gateway.yaml, docx.yaml, pdf.yaml, network.yaml]
labels:
  - pairs: {app.kubernetes.io/part-of: docrelay}
    includeTemplates: true
patches:
  - path: confined.yaml
    target: {kind: Deployment}
configMapGenerator:
  # Variables for all three processes, such as limits and OTEL_EXPORTER_OTLP_ENDPOINT.
  - name: settings
    literals:
      - DOCRELAY_TIMEOUT=60
      - DOCRELAY_MAX_FILE_MB=256
      - DOCRELAY_BUDGET_MB=512
      - DOCRELAY_FILES_AT_ONCE=20 # a call on a folder can keep ten replicas of two workers busy
      - DOCRELAY_LOG_LEVEL=info
      - DOCRELAY_LINK_MINUTES=15
      - DOCRELAY_PUBLIC_URL= # behind an ingress: where transfer links lead, such as https://docs.example
