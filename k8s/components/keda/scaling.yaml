apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: verifier
spec:
  scaleTargetRef: {name: verifier}
  minReplicaCount: 1
  # A replica beyond the number of partitions would get no work.
  maxReplicaCount: 12
  pollingInterval: 15
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: foldsmith.work.verifier
        consumerGroup: foldsmith.work.verifier
        offsetResetPolicy: earliest
        lagThreshold: "5"
        activationLagThreshold: "0"
        excludePersistentLag: "false"
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: foldsmith.work.verifier-slow
        consumerGroup: foldsmith.work.verifier-slow
        offsetResetPolicy: earliest
        lagThreshold: "1"
        activationLagThreshold: "0"
        excludePersistentLag: "false"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: proposer
spec:
  scaleTargetRef: {name: proposer}
  minReplicaCount: 1
  # A replica beyond the number of partitions would get no work.
  maxReplicaCount: 12
  pollingInterval: 15
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: foldsmith.work.proposer
        consumerGroup: foldsmith.work.proposer
        offsetResetPolicy: earliest
        lagThreshold: "3"
        activationLagThreshold: "0"
        excludePersistentLag: "false"
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: foldsmith.work.searches
        consumerGroup: foldsmith.work.searches
        offsetResetPolicy: earliest
        lagThreshold: "3"
        activationLagThreshold: "0"
        excludePersistentLag: "false"
