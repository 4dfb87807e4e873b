# What the three Deployments share.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 75 # the pause below, then the 60 s that a call may take
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: main
          envFrom:
            - configMapRef: {name: settings}
          lifecycle:
            preStop:
              sleep: {seconds: 5} # until clients have seen that the pod is leaving
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: scratch
          emptyDir: {sizeLimit: 2Gi}
