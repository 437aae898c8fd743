# Adds two games to practice.yaml. docs/allocation.md plays them.
apiVersion: usher.cloud/v1alpha1
kind: ServerGroup
metadata:
  name: duels
  namespace: minecraft
spec:
  networkRef:
    name: main
  image: itzg/minecraft-server:java25
  env:
    - name: VERSION
      value: "26.3"
  maxPlayers: 2
  routing:
    allocatedOnly: true
  scaling:
    minReplicas: 0
    maxReplicas: 10
    spareServers: 2
---
apiVersion: usher.cloud/v1alpha1
kind: ServerGroup
metadata:
  name: private
  namespace: minecraft
spec:
  networkRef:
    name: main
  type: OnDemand
  image: itzg/minecraft-server:java25
  env:
    - name: VERSION
      value: "26.3"
  maxPlayers: 8
  maxInstances: 5
