apiVersion: apps/v1
kind: Deployment
metadata:
  name: pdf
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: pdf}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pdf, app.kubernetes.io/component: service}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: pdf}
      containers:
        - name: main
          image: docrelay-pdf
          command: [docrelay-pdf]
          env:
            - {name: DOCRELAY_LISTEN, value: "0.0.0.0:50052"}
            - {name: DOCRELAY_HEALTH_LISTEN, value: "0.0.0.0:8081"} # probes cannot speak TLS
            - {name: DOCRELAY_WORKERS, value: "2"}
            - {name: DOCRELAY_WORKER_MEMORY_MB, value: "1536"}
          ports:
            - {name: grpc, containerPort: 50052}
            - {name: health, containerPort: 8081}
          startupProbe:
            grpc: {port: 8081}
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            grpc: {port: 8081}
            timeoutSeconds: 5
          readinessProbe:
            grpc: {port: 8081}
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 5Gi} # see Memory in docs/deployment.md
---
apiVersion: v1
kind: Service
metadata:
  name: pdf
spec:
  clusterIP: None # clients see every replica, and keep each document with one of them
  selector: {app.kubernetes.io/name: pdf}
  ports:
    - {name: grpc, port: 50052, targetPort: grpc, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: pdf
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: pdf}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pdf
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: pdf}
