# Its volume holds copies of segments, which spare it a download after a restart.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: winnow-server
spec:
  serviceName: winnow-server
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: server}
    spec:
      # A role takes up to 25 s to stop.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: winnow
          imagePullPolicy: IfNotPresent
          args:
            - server
            - pinot.zk.server=winnow-zookeeper:2181
            - pinot.server.netty.host=$(POD_IP)
            - pinot.server.adminapi.port=8097
            - pinot.server.instance.id=Server_$(POD_NAME)
            - access.openHealth=true
          env:
            - {name: JAVA_OPTS, value: -Xmx2g}
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: WINNOW_ZOOKEEPER_CREDENTIALS
              valueFrom: {secretKeyRef: {name: winnow, key: zookeeper}}
            - name: WINNOW_ADMIN_CREDENTIALS
              valueFrom: {secretKeyRef: {name: winnow, key: admin}}
            - name: WINNOW_READ_CREDENTIALS
              valueFrom: {secretKeyRef: {name: winnow, key: read, optional: true}}
          ports:
            - {name: http, containerPort: 8097}
          startupProbe:
            tcpSocket: {port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
          # Not /health, which also fails while ZooKeeper is away. A restart would not help then.
          livenessProbe:
            tcpSocket: {port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 500m, memory: 3Gi}
            limits: {memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/winnow}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 50Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: winnow-server
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: server}
  ports:
    - {name: http, port: 8097}
