# Nothing enters or leaves a pod of the namespace, but for what the policies below allow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-deny
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
# Every service looks up names, is scraped, and may send traces.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-operations
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: saccade}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {saccade.run/monitoring: "true"}}
      ports: [{port: 7401}]
  egress:
    - to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - namespaceSelector: {matchLabels: {saccade.run/monitoring: "true"}}
      ports: [{port: 4317}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-gateway}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {saccade.run/client: "true"}}
      ports: [{port: 7400}]
  egress:
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-orchestrator}}
      ports: [{port: 7400}]
---
# The way to the database is the overlay's to open.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-orchestrator
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-orchestrator}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-gateway}}
      ports: [{port: 7400}]
  egress:
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-executor}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-observer}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-decider}}
      ports: [{port: 7400}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-observer
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-observer}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-orchestrator}}
      ports: [{port: 7400}]
  egress:
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-executor}}
      ports: [{port: 7400}]
---
# Deciders reach model services at public addresses.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-decider
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-decider}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-orchestrator}}
      ports: [{port: 7400}]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports: [{port: 443}]
---
# Browsers reach public addresses. This backs up the executor's own egress proxy.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: saccade-executor
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: saccade-executor}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-orchestrator}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: saccade-observer}}
      ports: [{port: 7400}]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports: [{protocol: TCP}]
