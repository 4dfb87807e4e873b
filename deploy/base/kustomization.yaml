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
    literals: [DOCRELAY_TIMEOUT=60, DOCRELAY_LOG_LEVEL=info]
