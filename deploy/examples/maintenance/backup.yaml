# Archives survival-0 while its server is stopped. Start it with kubectl create.
apiVersion: batch/v1
kind: Job
metadata:
  generateName: backup-survival-0-
  labels:
    usher.cloud/maintains: survival-0
spec:
  # Usher lifts this once the server has stopped.
  suspend: true
  # The world stays down until the Job ends, so it must end.
  activeDeadlineSeconds: 3600
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # The server's own user, so that it can write what is left here.
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: backup
          image: busybox:1.37
          env:
            - { name: WORLD, value: survival-0 }
            - { name: DATA, value: /data }
            - { name: BACKUPS, value: /backups }
          command:
            - sh
            - -euc
            - |
              archive="$WORLD-$(date -u +%Y%m%d-%H%M%S).tar.gz"
              trap 'rm -f "$BACKUPS/$archive.part"' EXIT
              cd "$DATA"
              # Keeps the forwarding secret out of the archive. The next start writes it again.
              paper=config/paper-global.yml
              if [ -f "$paper" ]; then sed -i "s/^\( *secret:\).*/\1 ''/" "$paper"; fi
              set --
              for entry in ./* ./.[!.]*; do
                case "$entry" in ./lost+found | ./.restore-*) continue ;; esac
                if [ -e "$entry" ]; then set -- "$@" "$entry"; fi
              done
              tar -czf "$BACKUPS/$archive.part" "$@"
              cd "$BACKUPS"
              sync "$archive.part"
              mv "$archive.part" "$archive"
              ln -sf "$archive" "$WORLD-latest.tar.gz"
              echo "wrote $archive"
          volumeMounts:
            - { name: world, mountPath: /data }
            - { name: backups, mountPath: /backups }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
      volumes:
        - name: world
          persistentVolumeClaim: { claimName: world-survival-0 }
        - name: backups
          persistentVolumeClaim: { claimName: backups }
