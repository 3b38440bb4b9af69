# Scales verifiers and proposers on their consumer lag. KEDA must be installed.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scaling.yaml
