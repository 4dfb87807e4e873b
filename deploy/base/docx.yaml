apiVersion: apps/v1
kind: Deployment
metadata:
  name: docx
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: docx}
  template:
    metadata:
      labels: {app.kubernetes.io/name: docx, app.kubernetes.io/component: service}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: docx}
      containers:
        - name: main
          image: docrelay-docx
          command: [docrelay-docx]
          env:
            - {name: DOCRELAY_LISTEN, value: "0.0.0.0:50051"}
            - {name: DOCRELAY_HEALTH_LISTEN, value: "0.0.0.0:8081"} # probes cannot speak TLS
            - {name: DOCRELAY_WORKERS, value: "2"}
            - {name: DOCRELAY_WORKER_MEMORY_MB, value: "1536"}
          ports:
            - {name: grpc, containerPort: 50051}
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
  name: docx
spec:
  clusterIP: None # clients see every replica, and keep each document with one of them
  selector: {app.kubernetes.io/name: docx}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: docx
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: docx}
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
  name: docx
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: docx}
