# A single node. Do not add replicas: they would not form an ensemble.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: winnow-zookeeper
spec:
  serviceName: winnow-zookeeper
  replicas: 1
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: zookeeper}
  template:
    metadata:
      labels: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: zookeeper}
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
        - name: zookeeper
          image: winnow
          imagePullPolicy: IfNotPresent
          args:
            - zookeeper
            - clientPortAddress=0.0.0.0
            - clientPort=2181
          env:
            - {name: JAVA_OPTS, value: -Xmx512m}
            - name: WINNOW_ZOOKEEPER_CREDENTIALS
              valueFrom: {secretKeyRef: {name: winnow, key: zookeeper}}
          ports:
            - {name: client, containerPort: 2181}
          startupProbe:
            tcpSocket: {port: client}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            tcpSocket: {port: client}
            timeoutSeconds: 5
          livenessProbe:
            tcpSocket: {port: client}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 1Gi}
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
        resources: {requests: {storage: 5Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: winnow-zookeeper
spec:
  selector: {app.kubernetes.io/name: winnow, app.kubernetes.io/component: zookeeper}
  ports:
    - {name: client, port: 2181}
