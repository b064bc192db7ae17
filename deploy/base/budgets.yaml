apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: saccade-gateway
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: saccade-gateway}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: saccade-orchestrator
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: saccade-orchestrator}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: saccade-executor
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: saccade-executor}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: saccade-observer
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: saccade-observer}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: saccade-decider
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: saccade-decider}
