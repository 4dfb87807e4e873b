# Nothing comes in or goes out but what is listed here. Other namespaces get access by a label:
# docrelay/mcp-client, docrelay/grpc-client or docrelay/telemetry, set to "true".
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: every-pod
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
      ports: [{protocol: UDP, port: 53}, {protocol: TCP, port: 53}]
    - to:
        - namespaceSelector:
            matchLabels: {docrelay/telemetry: "true"}
      ports: [{port: 4317}, {port: 4318}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gateway}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {docrelay/mcp-client: "true"}
      ports: [{port: 8000}]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: service}
      ports: [{port: 50051}, {port: 50052}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: service}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: gateway}
        - namespaceSelector:
            matchLabels: {docrelay/grpc-client: "true"}
      ports: [{port: 50051}, {port: 50052}]
