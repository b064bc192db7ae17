# Orchestrators may reach PostgreSQL's port at any address. Add a `to` with your database's range.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-database
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-orchestrator}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 5432}]
