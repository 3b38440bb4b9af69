# For a Kafka and a MongoDB that you run already. Put in their addresses, here and in network.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: foldsmith
resources:
  - ../../base
  - network.yaml
components:
  - ../../components/keda
configMapGenerator:
  - name: foldsmith
    behavior: merge
    literals:
      - KAFKA_BOOTSTRAP_SERVERS=kafka.kafka.svc:9092
      - QUARKUS_MONGODB_CONNECTION_STRING=mongodb://mongodb.mongodb.svc:27017
      - FOLDSMITH_TOPICS_REPLICAS=3
      - FOLDSMITH_ORCHESTRATOR_MAX_JOBS=128
