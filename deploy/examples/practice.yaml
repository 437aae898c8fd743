# A network for trying Usher: usher up --practice -f deploy/examples/practice.yaml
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
  replicas: 2
  config:
    motd: A practice network
    # Practice players have no accounts. Without accounts anyone can take any name,
    # so this group is not published.
    onlineMode: false
  expose:
    type: ClusterIP
  routing:
    fallbackGroups: [hub]
  update:
    transfer:
      forceAfterSeconds: 5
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
  maxPlayers: 100
  replicas: 2
---
apiVersion: usher.cloud/v1alpha1
kind: ServerGroup
metadata:
  name: arena
  namespace: minecraft
spec:
  networkRef:
    name: main
  image: itzg/minecraft-server:java25
  env:
    - name: VERSION
      value: "26.3"
  maxPlayers: 16
  replicas: 1
