# Secrets from the files that ./generate writes. Without them the build fails.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

secretGenerator:
  - name: saccade-tokens
    files: [generated/service-token, generated/metrics-token]
  - name: saccade-callers
    files: [generated/tokens]
  - name: saccade-database
    files: [url=generated/database-url, password=generated/database-password]
