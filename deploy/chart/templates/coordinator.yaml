{{- define "usher.coordinator.container" }}
args:
  - coordinator
  - --system-namespace
  - {{ .Release.Namespace | quote }}
  - --operator-account
  - usher-operator
  - --tls-secret
  - {{ include "usher.tlsSecret" . | quote }}
  {{- if or .Values.panel.enabled .Values.panel.ingress.enabled }}
  - --panel-listen
  - 0.0.0.0:8081
  {{- end }}
  {{- if .Values.panel.ingress.enabled }}
  - --panel-url
  - {{ printf "https://%s" .Values.panel.ingress.host | quote }}
  {{- end }}
ports:
  - { name: https, containerPort: 8443 }
  {{- if or .Values.panel.enabled .Values.panel.ingress.enabled }}
  - { name: panel, containerPort: 8081 }
  {{- end }}
  - { name: health, containerPort: 8080 }
{{- end }}

{{- define "usher.coordinator.env" }}
{{- with .Values.history.existingSecret }}
# Optional, since players must not wait for a database's Secret.
- name: USHER_HISTORY_URL
  valueFrom:
    secretKeyRef: { name: {{ quote . }}, key: {{ quote $.Values.history.key }}, optional: true }
{{- end }}
{{- end }}

{{- /* A small young generation takes less memory, and is collected in shorter pauses. */}}
{{- include "usher.workload" (dict "root" . "component" "coordinator"
  "nodeOptions" "--max-semi-space-size=8"
  "env" (include "usher.coordinator.env" .)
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
---
# The coordinator fills it with digests of the panel's sessions, so that they survive a failover.
apiVersion: v1
kind: Secret
metadata:
  {{- include "usher.metadata" (dict "root" . "component" "sessions") | nindent 2 }}
