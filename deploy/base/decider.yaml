# The autoscaler sets the number of replicas.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: saccade-decider
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: saccade-decider
  template:
    metadata:
      labels:
        app.kubernetes.io/name: saccade-decider
    spec:
      containers:
        - name: saccaded
          image: saccade
          args:
            - decider
            - --listen=0.0.0.0:7400
            - --ops-listen=0.0.0.0:7401
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 512Mi}
      volumes:
        - name: home
          emptyDir: {sizeLimit: 64Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: saccade-decider
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: saccade-decider
  ports:
    - {name: grpc, port: 7400, targetPort: grpc, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: saccade-decider
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: saccade-decider}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
