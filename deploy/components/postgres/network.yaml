apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-postgres
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-postgres}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-orchestrator}}
      ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-database
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-orchestrator}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-postgres}}
      ports: [{port: 5432}]
