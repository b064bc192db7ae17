apiVersion: apps/v1
kind: Deployment
metadata:
  name: saccade-orchestrator
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: saccade-orchestrator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: saccade-orchestrator
    spec:
      containers:
        - name: saccaded
          image: saccade
          args:
            - orchestrator
            - --listen=0.0.0.0:7400
            - --ops-listen=0.0.0.0:7401
            - --executor=dns:///saccade-executor:7400
            - --observer=dns:///saccade-observer:7400
            - --decider=dns:///saccade-decider:7400
          env:
            - name: SACCADE_DATABASE
              valueFrom:
                secretKeyRef: {name: saccade-database, key: url}
          resources:
            requests: {cpu: 200m, memory: 128Mi}
            limits: {memory: 1Gi}
      volumes:
        - name: home
          emptyDir: {sizeLimit: 64Mi}
---
# Headless, like those of the other inner services: callers see each pod, and spread their calls.
apiVersion: v1
kind: Service
metadata:
  name: saccade-orchestrator
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: saccade-orchestrator
  ports:
    - {name: grpc, port: 7400, targetPort: grpc, appProtocol: grpc}
