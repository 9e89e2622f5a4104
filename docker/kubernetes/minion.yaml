# A StatefulSet only for its names: Helix remembers each instance, and its tags, by name.
# The memory is for the heap, the JVM, and a query of 512 MB in each slot.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: winnow-minion
spec:
  serviceName: winnow-minion
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: minion}
  template:
    metadata:
      labels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: minion}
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
        - name: minion
          image: winnow
          imagePullPolicy: IfNotPresent
          args:
            - minion
            - pinot.zk.server=winnow-zookeeper:2181
            - pinot.minion.host=$(POD_IP)
            - pinot.minion.port=9514
            - pinot.minion.instance.id=Minion_$(POD_NAME)
            - pinot.minion.max.concurrent.tasks.per.instance=2
            - access.openHealth=true
          env:
            - {name: JAVA_OPTS, value: -Xmx1g}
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
            - {name: http, containerPort: 9514}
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
            requests: {cpu: 2, memory: 3Gi}
            limits: {memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/winnow}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: winnow-minion
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: minion}
  ports:
    - {name: http, port: 9514}
