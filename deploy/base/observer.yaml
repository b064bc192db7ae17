apiVersion: apps/v1
kind: Deployment
metadata:
  name: saccade-observer
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: saccade-observer
  template:
    metadata:
      labels:
        app.kubernetes.io/name: saccade-observer
    spec:
      containers:
        - name: saccaded
          image: saccade
          args:
            - observer
            - --listen=0.0.0.0:7400
            - --ops-listen=0.0.0.0:7401
          resources:
            requests: {cpu: 200m, memory: 128Mi}
            limits: {memory: 1Gi}
      volumes:
        - name: home
          emptyDir: {sizeLimit: 64Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: saccade-observer
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: saccade-observer
  ports:
    - {name: grpc, port: 7400, targetPort: grpc, appProtocol: grpc}
