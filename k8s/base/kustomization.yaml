apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: foldsmith
resources:
  - namespace.yaml
  - orchestrator.yaml
  - workers.yaml
  - network.yaml
patches:
  - path: service.patch.yaml
    target: {kind: Deployment, labelSelector: app.kubernetes.io/component=service}
configMapGenerator:
  - name: foldsmith
    literals:
      - QUARKUS_HTTP_HOST=0.0.0.0
      - QUARKUS_HTTP_PORT=8080
      - QUARKUS_MONGODB_CREDENTIALS_AUTH_SOURCE=admin
      - FOLDSMITH_TOPICS_PREFIX=foldsmith.
      - FOLDSMITH_TOPICS_PARTITIONS=12
      - FOLDSMITH_REQUIRE_ALIVE2=false
      - FOLDSMITH_WORKER_THREADS=1
      - FOLDSMITH_WORKER_DRAIN=90s
      - FOLDSMITH_WORKER_SCRATCH=/scratch/work
