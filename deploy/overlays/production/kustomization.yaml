# Replicas, TLS, Chromium's sandbox and an outside database. It makes no Secret: docs/deployment.md
# lists those that it needs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: saccade

resources:
  - ../../base
  - database.yaml

components:
  - ../../components/tls
  - ../../components/sandbox

# Give each a newName in your registry, and your tag.
images:
  - {name: saccade, newTag: local}
  - {name: saccade-browser, newTag: local}

replicas:
  - {name: saccade-executor, count: 3}
