# Puts an archive in the place of survival-0. What was there is moved to .restore-*/replaced.
apiVersion: batch/v1
kind: Job
metadata:
  generateName: restore-survival-0-
  labels:
    usher.cloud/maintains: survival-0
  # To keep the world down if this Job fails, until you delete the Job:
  # annotations: { usher.cloud/on-failure: hold }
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
        - name: restore
          image: busybox:1.37
          env:
            - { name: ARCHIVE, value: survival-0-latest.tar.gz }
            - { name: DATA, value: /data }
            - { name: BACKUPS, value: /backups }
          command:
            - sh
            - -euc
            - |
              # The world is not touched until the whole archive has been unpacked beside it.
              gzip -t < "$BACKUPS/$ARCHIVE"
              cd "$DATA"
              work=$(mktemp -d .restore-XXXXXX)
              mkdir "$work/new" "$work/replaced"
              trap 'rm -rf "$work"' EXIT
              tar -xzf "$BACKUPS/$ARCHIVE" -C "$work/new"
              ls "$work"/new/*/level.dat || { echo "$ARCHIVE holds no world"; exit 1; }
              sync -f "$work"
              trap - EXIT
              find . -mindepth 1 -maxdepth 1 ! -name lost+found ! -name '.restore-*' -exec mv {} "$work/replaced" ';'
              find "$work/new" -mindepth 1 -maxdepth 1 -exec mv {} . ';'
              rmdir "$work/new"
              echo "restored $ARCHIVE; the old files are in $work/replaced"
          volumeMounts:
            - { name: world, mountPath: /data }
            - { name: backups, mountPath: /backups, readOnly: true }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
      volumes:
        - name: world
          persistentVolumeClaim: { claimName: world-survival-0 }
        - name: backups
          persistentVolumeClaim: { claimName: backups }
