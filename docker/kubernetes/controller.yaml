# Its volume is the deep store. Before you add replicas, move that to S3.
# The memory is for the heap, the JVM, and two queries of 1 GB.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: winnow-controller
spec:
  serviceName: winnow-controller
  replicas: 1
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: controller}
  template:
    metadata:
      labels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: controller}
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
        - name: controller
          image: winnow
          imagePullPolicy: IfNotPresent
          args:
            - controller
            - controller.zk.str=winnow-zookeeper:2181
            - controller.host=$(POD_IP)
            - controller.bindAddress=0.0.0.0
            - controller.port=9000
            - controller.task.scheduler.enabled=true
            - access.openHealth=true
          env:
            - {name: JAVA_OPTS, value: -Xmx2g}
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - name: WINNOW_ZOOKEEPER_CREDENTIALS
              valueFrom: {secretKeyRef: {name: winnow, key: zookeeper}}
            - name: WINNOW_ADMIN_CREDENTIALS
              valueFrom: {secretKeyRef: {name: winnow, key: admin}}
            - name: WINNOW_READ_CREDENTIALS
              valueFrom: {secretKeyRef: {name: winnow, key: read, optional: true}}
          ports:
            - {name: http, containerPort: 9000}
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
            requests: {cpu: 1, memory: 5Gi}
            limits: {memory: 5Gi}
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
        resources: {requests: {storage: 100Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: winnow-controller
spec:
  selector: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: controller}
  ports:
    - {name: http, port: 9000}
