# The five services. An overlay adds the Secrets, a database and a choice about Chromium's sandbox.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespace.yaml
  - gateway.yaml
  - orchestrator.yaml
  - executor.yaml
  - observer.yaml
  - decider.yaml
  - budgets.yaml
  - network.yaml

patches:
  - path: pod.yaml
    target:
      kind: Deployment|StatefulSet
  # Only deciders get the models' settings and keys.
  - target: {kind: Deployment, name: saccade-decider}
    patch: |-
      - op: add
        path: /spec/template/spec/containers/0/envFrom/-
        value: {secretRef: {name: saccade-models, optional: true}}

# Settings for every service. A change gives the map a new name, which replaces the pods.
configMapGenerator:
  - name: saccade
    literals:
      - SACCADE_HOME=/var/lib/saccade
      - SACCADE_SERVICE_TOKEN_FILE=/etc/saccade/tokens/service-token
      - SACCADE_METRICS_TOKEN_FILE=/etc/saccade/tokens/metrics-token
      - SACCADE_LOG_LEVEL=info
      - SACCADE_DRAIN_GRACE=30s
