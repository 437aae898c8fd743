# Generated from model/resources by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: servers.usher.cloud
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: usher.cloud
  scope: Namespaced
  names:
    kind: Server
    listKind: ServerList
    plural: servers
    singular: server
    categories:
      - usher
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Group
          type: string
          jsonPath: .spec.groupRef.name
        - name: Phase
          type: string
          jsonPath: .status.phase
        - name: Players
          type: integer
          jsonPath: .status.players
        - name: Slots
          type: integer
          jsonPath: .status.slots
        - name: Door
          type: string
          jsonPath: .status.door
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: One game server. The operator makes it, and its pod has the same name.
          type: object
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              required:
                - groupRef
                - podHash
              properties:
                groupRef:
                  description: The ServerGroup that made it.
                  type: object
                  required:
                    - name
                  properties:
                    name:
                      type: string
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                      maxLength: 253
                podHash:
                  description: The hash of the pod and config that it runs.
                  type: string
                retire:
                  description: Take no new joins, and stop once empty.
                  type: boolean
                  default: false
                hold:
                  description: Keep it through rolls and scale-downs.
                  type: boolean
                  default: false
                worldClaim:
                  description: The PersistentVolumeClaim that holds its world.
                  type: string
                allocation:
                  description: Set while it is allocated.
                  type: object
                  required:
                    - name
                    - request
                    - guests
                    - claimedAt
                    - by
                  properties:
                    name:
                      description: Of the Allocation.
                      type: string
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                      maxLength: 253
                    uid:
                      description: Of the Allocation, if that came first.
                      type: string
                    request:
                      description: The Allocation's spec.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    guests:
                      description: The UUIDs of the players who may join.
                      type: array
                      items:
                        type: string
                    claimedAt:
                      description: When it was made.
                      type: string
                      format: date-time
                    by:
                      description: Who asked for it.
                      type: string
            status:
              type: object
              properties:
                observedGeneration:
                  description: The generation that this status describes.
                  type: integer
                  format: int64
                  default: -1
                phase:
                  description: Where it is in its life.
                  type: string
                  enum:
                    - Pending
                    - Starting
                    - Ready
                    - Retiring
                    - Draining
                    - Terminating
                    - Failed
                    - Sleeping
                phaseTimes:
                  description: When each phase last began.
                  type: object
                  additionalProperties:
                    type: string
                    format: date-time
                leaveReason:
                  description: Why it is on its way out.
                  type: string
                  enum:
                    - Roll
                    - Rejected
                    - Rotation
                    - Surplus
                    - Idle
                    - Retired
                    - NodeDeparting
                    - Deleted
                    - Unresponsive
                    - Finished
                    - Unclaimed
                    - Maintenance
                    - Stopped
                    - Crashed
                players:
                  description: A copy for people to read, and absent when unknown. No decision reads it.
                  type: integer
                  format: int32
                  minimum: 0
                slots:
                  description: Its seats.
                  type: integer
                  format: int32
                  minimum: 0
                door:
                  description: Nobody joins through a closed door, or is forced out.
                  type: string
                  enum:
                    - Open
                    - Closed
                wayBack:
                  description: It is Retiring, but takes the players whom a new release drops.
                  type: boolean
                registered:
                  description: Every serving proxy knows it.
                  type: boolean
                allocated:
                  description: An Allocation has claimed it.
                  type: boolean
                allocationUid:
                  description: Of that Allocation. When it is gone, the server ends.
                  type: string
                joined:
                  description: Someone has joined since it was allocated.
                  type: boolean
                emptySince:
                  description: Since when they have all left, under emptyTimeoutSeconds.
                  type: string
                  format: date-time
                address:
                  description: Where proxies reach it.
                  type: string
                world:
                  description: Of a server with storage.
                  type: object
                  properties:
                    idleSince:
                      description: Since when nobody has been on it.
                      type: string
                      format: date-time
                    wake:
                      description: A wake was granted, and it has not started yet.
                      type: boolean
                    wokenAt:
                      description: When the last wake was granted.
                      type: string
                      format: date-time
                    startSeconds:
                      description: How long its last start took.
                      type: integer
                      format: int32
                      minimum: 0
                    stop:
                      description: A stop that its players have been told of.
                      type: object
                      required:
                        - at
                        - reason
                      properties:
                        at:
                          description: When its players are moved off.
                          type: string
                          format: date-time
                        reason:
                          type: string
                          enum:
                            - Roll
                            - Rotation
                            - Retired
                            - Surplus
                            - NodeDeparting
                            - Deleted
                            - Maintenance
                            - Stopped
                    stopCalledOffAt:
                      description: When a wake last called a stop off.
                      type: string
                      format: date-time
                    grantedTo:
                      description: The Job that has its maintenance lock.
                      type: string
                    waiting:
                      description: UUIDs of the players who wait for it.
                      type: array
                      items:
                        type: string
                conditions:
                  description: Kubernetes' standard conditions.
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                        format: date-time
                      observedGeneration:
                        type: integer
                        format: int64
              default:
                observedGeneration: -1
