{{- define "usher.coordinator.container" }}
args:
  - coordinator
  - --system-namespace
  - {{ .Release.Namespace | quote }}
  - --operator-account
  - usher-operator
  - --tls-secret
  - {{ include "usher.tlsSecret" . | quote }}
ports:
  - { name: https, containerPort: 8443 }
  - { name: health, containerPort: 8080 }
{{- end }}

{{- /* A small young generation takes less memory, and is collected in shorter pauses. */}}
{{- include "usher.workload" (dict "root" . "component" "coordinator"
  "nodeOptions" "--max-semi-space-size=4"
  "container" (include "usher.coordinator.container" .)) }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "usher.metadata" (dict "root" . "component" "coordinator") | nindent 2 }}
spec:
  selector:
    {{- include "usher.selector" "coordinator" | nindent 4 }}
    # The standby is Ready too, and gets no traffic until it sets this on itself.
    usher.cloud/leader: "true"
  ports:
    - { name: https, port: 8443, targetPort: https }
