apiVersion: apps/v1
kind: Deployment
metadata:
  name: saccade-gateway
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: saccade-gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: saccade-gateway
    spec:
      containers:
        - name: saccaded
          image: saccade
          args:
            - gateway
            - --listen=0.0.0.0:7400
            - --ops-listen=0.0.0.0:7401
            - --orchestrator=dns:///saccade-orchestrator:7400
          env:
            - {name: SACCADE_TOKENS_FILE, value: /etc/saccade/callers/tokens}
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
          volumeMounts:
            - {name: callers, mountPath: /etc/saccade/callers, readOnly: true}
      volumes:
        - name: home
          emptyDir: {sizeLimit: 64Mi}
        - name: callers
          secret: {secretName: saccade-callers, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: saccade-gateway
spec:
  selector:
    app.kubernetes.io/name: saccade-gateway
  ports:
    - {name: grpc, port: 7400, targetPort: grpc, appProtocol: grpc}
