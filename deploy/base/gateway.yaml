apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  replicas: 1 # more need a ReadWriteMany volume whose locks hold across nodes; see docs/deployment.md
  strategy: {type: Recreate} # a ReadWriteOnce volume cannot be on two nodes during a rollout
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway}
    spec:
      containers:
        - name: main
          image: docrelay-gateway
          command: [docrelay]
          env:
            - {name: DOCRELAY_TRANSPORT, value: streamable-http}
            - {name: DOCRELAY_HOST, value: 0.0.0.0}
            - {name: DOCRELAY_ROOT, value: /documents}
            - {name: DOCRELAY_DOCX_SERVICE, value: "dns:///docx.docrelay.svc.cluster.local:50051"}
            - {name: DOCRELAY_PDF_SERVICE, value: "dns:///pdf.docrelay.svc.cluster.local:50052"}
            - name: DOCRELAY_ALLOWED_HOST
              value: gateway,gateway.docrelay,gateway.docrelay.svc,gateway.docrelay.svc.cluster.local
            - name: DOCRELAY_TOKEN
              valueFrom:
                secretKeyRef: {name: docrelay-token, key: token}
            - name: DOCRELAY_LINK_KEY # signs transfer links, in place of the token
              valueFrom:
                secretKeyRef: {name: docrelay-token, key: link-key, optional: true}
          ports:
            - {name: http, containerPort: 8000}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 2Gi} # see Memory in docs/deployment.md
          volumeMounts:
            - {name: documents, mountPath: /documents}
      volumes:
        - name: documents
          persistentVolumeClaim: {claimName: documents}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app.kubernetes.io/name: gateway}
  ports:
    - {name: http, port: 8000, targetPort: http, appProtocol: http}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: documents
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1 # with one replica, anything stricter would block node drains for ever
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
