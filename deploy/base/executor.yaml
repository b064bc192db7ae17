apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: saccade-executor
spec:
  replicas: 2
  serviceName: saccade-executor
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: saccade-executor
  template:
    metadata:
      labels:
        app.kubernetes.io/name: saccade-executor
    spec:
      containers:
        - name: saccaded
          image: saccade-browser
          args:
            - executor
            - --listen=0.0.0.0:7400
            - --ops-listen=0.0.0.0:7401
          env:
            - {name: SACCADE_SANDBOX, value: "on"}
            # Also for a caller inside the cluster that does not come through the gateway.
            - {name: SACCADE_EGRESS, value: guarded}
            - {name: SACCADE_MAX_SESSIONS, value: "16"}
            - {name: SACCADE_SECRETS_DIR, value: /etc/saccade/secrets}
            # Chromium keeps its font cache and certificate store here.
            - {name: HOME, value: /tmp}
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 6Gi}
          volumeMounts:
            - {name: shared-memory, mountPath: /dev/shm}
            - {name: secrets, mountPath: /etc/saccade/secrets, readOnly: true}
      volumes:
        # A container gets 64 MB by default, with which Chromium's tabs crash on large pages.
        - name: shared-memory
          emptyDir: {medium: Memory, sizeLimit: 1Gi}
        - name: secrets
          secret: {secretName: saccade-run-secrets, defaultMode: 0440, optional: true}
  # The executor's identity, and its sessions' profiles and downloads.
  volumeClaimTemplates:
    - metadata:
        name: home
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: saccade-executor
spec:
  clusterIP: None
  # An executor that drains takes no new session, but those that it has must still reach it.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: saccade-executor
  ports:
    - {name: grpc, port: 7400, targetPort: grpc, appProtocol: grpc}
