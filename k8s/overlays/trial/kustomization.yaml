# Everything in one namespace, with one Kafka node and one MongoDB node. Neither survives the loss of its volume.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: foldsmith
resources:
  - ../../base
  - kafka.yaml
  - mongodb.yaml
  - network.yaml
configMapGenerator:
  - name: foldsmith
    behavior: merge
    literals:
      - KAFKA_BOOTSTRAP_SERVERS=kafka.foldsmith.svc:9092
      - QUARKUS_MONGODB_CONNECTION_STRING=mongodb://mongodb:27017
