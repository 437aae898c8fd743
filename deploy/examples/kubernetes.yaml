# A network for a cluster:
#   kubectl create namespace minecraft
#   kubectl apply -f deploy/examples/kubernetes.yaml
apiVersion: usher.cloud/v1alpha1
kind: Network
metadata:
  name: main
  namespace: minecraft
spec:
  acceptEula: true # https://aka.ms/MinecraftEULA
---
apiVersion: usher.cloud/v1alpha1
kind: ProxyGroup
metadata:
  name: edge
  namespace: minecraft
spec:
  networkRef:
    name: main
  image: itzg/mc-proxy:java25
  env:
    - name: VELOCITY_VERSION
      value: 4.2.0
    - name: MEMORY # This image takes no percentage.
      value: 512m
  resources:
    requests: { cpu: 250m, memory: 1Gi }
    limits: { memory: 1Gi }
  replicas: 2
  config:
    motd: A Minecraft network
  expose:
    type: LoadBalancer
  routing:
    fallbackGroups: [hub]
  update:
    transfer: {}
---
apiVersion: usher.cloud/v1alpha1
kind: ServerGroup
metadata:
  name: hub
  namespace: minecraft
spec:
  networkRef:
    name: main
  image: itzg/minecraft-server:java25
  env:
    - name: VERSION
      value: "26.3"
    - name: MEMORY # The heap, as a share of the container's limit.
      value: 75%
  resources:
    requests: { cpu: 500m, memory: 2Gi }
    limits: { memory: 2Gi }
  maxPlayers: 50
  scaling:
    minReplicas: 2
    maxReplicas: 6
    spareSlots: 25
