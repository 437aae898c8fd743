# Generated from model/resources by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: allocations.usher.cloud
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: usher.cloud
  scope: Namespaced
  names:
    kind: Allocation
    listKind: AllocationList
    plural: allocations
    singular: allocation
    categories:
      - usher
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: State
          type: string
          jsonPath: .status.state
        - name: Server
          type: string
          jsonPath: .status.server
        - name: Address
          type: string
          jsonPath: .status.address
        - name: Reason
          type: string
          jsonPath: .status.reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: A claim on one server for one match. Deleting it ends the server.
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
                - groups
              properties:
                groups:
                  description: ServerGroups, in order of preference.
                  type: array
                  minItems: 1
                  maxItems: 16
                  items:
                    type: string
                    pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                    maxLength: 40
                selector:
                  description: Takes only a server whose labels match.
                  type: object
                  properties:
                    matchLabels:
                      description: Labels that it must have.
                      type: object
                      maxProperties: 64
                      additionalProperties:
                        type: string
                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                        maxLength: 63
                    matchExpressions:
                      description: As in Kubernetes.
                      type: array
                      maxItems: 16
                      items:
                        type: object
                        required:
                          - key
                          - operator
                        properties:
                          key:
                            type: string
                            maxLength: 317
                          operator:
                            type: string
                            enum:
                              - In
                              - NotIn
                              - Exists
                              - DoesNotExist
                          values:
                            type: array
                            maxItems: 64
                            items:
                              type: string
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              maxLength: 63
                players:
                  description: Names or UUIDs of online players. They are sent there, and may rejoin.
                  type: array
                  maxItems: 1000
                  items:
                    type: string
                    minLength: 1
                    maxLength: 64
                labels:
                  description: Put on the Server while it is allocated. It can read them.
                  type: object
                  maxProperties: 64
                  additionalProperties:
                    type: string
                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                    maxLength: 63
                key:
                  description: For an OnDemand group, whose member is named <group>-<key>.
                  type: string
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  maxLength: 40
                claimTimeoutSeconds:
                  description: "Ends the allocation and its server if nobody joins for this long. 0: never."
                  type: integer
                  format: int32
                  minimum: 0
                  default: 60
                emptyTimeoutSeconds:
                  description: "Ends the allocation and its server this long after everyone has left. Unset or 0: never."
                  type: integer
                  format: int32
                  minimum: 0
              x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot be changed
            status:
              type: object
              properties:
                state:
                  description: Unavailable and Ended are final.
                  type: string
                  enum:
                    - Pending
                    - Allocated
                    - Unavailable
                    - Ended
                server:
                  description: The Server that it has claimed.
                  type: string
                address:
                  description: Where proxies reach that server.
                  type: string
                reason:
                  description: Why it is Unavailable or Ended, as a word.
                  type: string
                message:
                  description: The same, as a sentence.
                  type: string
                endedAt:
                  description: When it became final. It is deleted five minutes later.
                  type: string
                  format: date-time
