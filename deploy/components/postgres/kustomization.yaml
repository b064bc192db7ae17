# One PostgreSQL pod, without replication or backups.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - postgres.yaml
  - network.yaml
