# One replica of each service and a PostgreSQL pod, without TLS. Run deploy/secrets/generate first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: saccade

resources:
  - ../../base
  - ../../secrets

components:
  - ../../components/postgres
  - ../../components/no-sandbox

images:
  - {name: saccade, newTag: local}
  - {name: saccade-browser, newTag: local}

replicas:
  - {name: saccade-gateway, count: 1}
  - {name: saccade-orchestrator, count: 1}
  - {name: saccade-executor, count: 1}
  - {name: saccade-observer, count: 1}

patches:
  - target: {kind: HorizontalPodAutoscaler}
    patch: |-
      - {op: replace, path: /spec/minReplicas, value: 1}
      - {op: replace, path: /spec/maxReplicas, value: 3}
